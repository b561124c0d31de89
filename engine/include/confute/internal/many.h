// Draws the elements of a collection that may be huge: one by one, or all from a short recipe.
#pragma once

#include <confute/internal/chooser.h>

#include <cstddef>
#include <string_view>

namespace confute::internal {

// Longer collections are always recipes.
inline constexpr size_t kMaxListedElements = 1000;
// A recipe for no more than this is recorded as the list that it gives, and so shrinks as one.
inline constexpr size_t kMaxSpelledOutElements = 64;
inline constexpr size_t kMaxRecipeElements = size_t{1} << 24;

class ElementDrawer {
 public:
  // Called for a recipe, before its first element.
  virtual void Expect(size_t count) = 0;
  // Draws one element from the chooser, as any generator does. In a recipe, each choice is computed
  // from the key, the element's index and its position in the element, and is not recorded.
  virtual void Draw(size_t index) = 0;

  // Elements that refer to each other need to know which ones the gaps removed. If a recipe has
  // gaps, and at most this many elements including the removed ones, Preview is first called for
  // all `count` of them.
  virtual size_t MostToPreview() const { return 0; }
  virtual void Preview(size_t /*index*/, size_t /*count*/, bool /*is_kept*/) {}

 protected:
  ~ElementDrawer() = default;
};

// A grid's recipe computes a cell from its row and column, so the cell survives a change of width.
struct RowLayout {
  size_t columns;
  size_t max_rows;
  size_t max_columns;
};

// Makes one node, whose label and type are `tag`'s. `name` is for the report of a recipe.
void DrawMany(Chooser& chooser, Tag tag, std::string_view name, SizeRange size,
              ElementDrawer& elements, const RowLayout* rows = nullptr);

// Draws a size. It is small in most random cases, and anywhere up to its bound in the others.
size_t DrawSize(Chooser& chooser, uint32_t label, SizeRange range);

}  // namespace confute::internal
