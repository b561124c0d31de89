// Generators of collections that may be huge, such as the inputs of programming contests.
//
// A small collection has choices for each element. A large one comes from a recipe of some twenty
// bytes: a size, a key and a pattern of values. It shrinks towards fewer elements, and from 64 down
// as any vector does.
#pragma once

#include <confute/gen/size.h>
#include <confute/gen/sizes.h>
#include <confute/internal/many.h>
#include <confute/source.h>

#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

namespace confute {
namespace gen {

struct ManyOptions {
  Size min_size = 0;
  Size max_size = internal::kUnbounded;
};

}  // namespace gen

namespace internal {

// Checks the sizes as CheckSizes does. The default max_size is a million.
SizeRange CheckManySizes(std::string_view generator, const gen::ManyOptions& options);

// `draw(index)` returns an element.
template <class DrawOne>
CONFUTE_INTERNAL_UNCOVERED auto DrawVector(Source& source, Tag tag, SizeRange size, DrawOne draw,
                                           const RowLayout* rows = nullptr) {
  using Vector = std::vector<std::invoke_result_t<DrawOne&, size_t>>;
  struct Appender final : ElementDrawer {
    explicit Appender(DrawOne& draw) : draw(draw) {}
    CONFUTE_INTERNAL_UNCOVERED void Expect(size_t count) override { vector.reserve(count); }
    CONFUTE_INTERNAL_UNCOVERED void Draw(size_t index) override { vector.push_back(draw(index)); }

    DrawOne& draw;
    Vector vector;
  } appender(draw);
  DrawMany(ChooserOf(source), tag, StateOf(source).draw_name, size, appender, rows);
  return std::move(appender.vector);
}

template <class G>
class ManyGenerator : public NodeGenerator<ManyGenerator<G>, std::vector<ValueOf<G>>> {
 public:
  ManyGenerator(G element, SizeRange size) : element_(std::move(element)), size_(size) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE std::vector<ValueOf<G>> DrawNode(Source& source,
                                                                     Tag tag) const {
    return DrawVector(source, tag, size_, [&](size_t /*index*/) { return source.Draw(element_); });
  }

 private:
  G element_;
  SizeRange size_;
};

class SizeGenerator : public NodeGenerator<SizeGenerator, int> {
 public:
  SizeGenerator(int lo, int hi);

  CONFUTE_INTERNAL_UNCOVERED_INLINE int DrawNode(Source& source, Tag tag) const {
    return static_cast<int>(DrawSize(ChooserOf(source), tag.label, range_));
  }

 private:
  SizeRange range_;
};

}  // namespace internal

namespace gen {

// A std::vector of up to 16 million values from `element`.
template <class G>
auto Many(G element, const ManyOptions& options = {}) {
  static_assert(Generator<G>, "gen::Many needs a generator, such as gen::Integers(1, 100).");
  return internal::ManyGenerator<G>(std::move(element), internal::CheckManySizes("Many", options));
}

// An int in [lo, hi] that says how large something is: mostly small, and now and then up to `hi`.
inline auto Sizes(int lo, int hi) { return internal::SizeGenerator(lo, hi); }

}  // namespace gen
}  // namespace confute
