#include <confute/internal/many.h>
#include <confute/internal/trace.h>

#include <algorithm>
#include <string>

#include "absl/cleanup/cleanup.h"
#include "engine/choice/recipe.h"
#include "engine/choice/recipe_layout.h"
#include "engine/support/format.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

enum Form : uint8_t { kListed, kFromRecipe };

// With gaps, an index can exceed the largest size.
constexpr uint64_t kMaxRecipeIndex = 2 * kMaxRecipeElements;

constexpr Tag TagOfPart(std::string_view name, uint32_t type = 0) {
  uint32_t label = 0;
  for (const char c : name) label = label * 31 + static_cast<uint8_t>(c);
  return {label, type};
}

// A recipe can be a thousand times slower than a list, so the fuzzer should seldom pick one.
WeightsId FormWeights() {
  static constexpr uint32_t kWeights[] = {31, 1};
  static const WeightsId id = RegisterWeights(kWeights, std::size(kWeights));
  return id;
}

WeightsId PatternWeights() {
  static constexpr uint32_t kWeights[kValuePatterns] = {1, 3, 1, 1, 1, 1, 1, 6, 6};
  static const WeightsId id = RegisterWeights(kWeights, std::size(kWeights));
  return id;
}

}  // namespace

class ManyDrawer {
 public:
  ManyDrawer(Chooser& chooser, Tag tag, SizeRange size, ElementDrawer& elements,
             const RowLayout* rows)
      : chooser_(chooser), tag_(tag), size_(size), elements_(elements), rows_(rows) {}

  void Run(std::string_view name) {
    const Chooser::Mark start = chooser_.GetMark();
    Recipe recipe;
    {
      const Form form = OpenForm();
      const absl::Cleanup close = [&] { chooser_.Close(); };
      if (form == kListed) return DrawList(ListedSizes(), nullptr);
      recipe = DrawRecipe();
    }
    // The case is given up, but its generator continues and may rely on the minimum size.
    if (chooser_.status() != DrawStatus::kValid) {
      Expand({.size = size_.min});
      return;
    }
    elements_.Expect(recipe.size);
    const uint64_t size_with_gaps = IndexAt(recipe.gaps, recipe.size);
    if (size_with_gaps > recipe.size && size_with_gaps <= elements_.MostToPreview()) {
      recipe.max_size = size_with_gaps;
      Preview(recipe, size_with_gaps);
    }
    if (recipe.size <= kMaxSpelledOutElements) return RecordAsList(recipe, start);
    const bool is_narrowed = Expand(recipe);
    if (IsTracing()) Trace(kMainThread, Describe(name, recipe, is_narrowed));
  }

 private:
  SizeRange ListedSizes() const {
    return {size_.min, std::max(size_.min, std::min(size_.max, kMaxListedElements))};
  }

  Form OpenForm() {
    const Chooser::Mark mark = chooser_.GetMark();
    const bool may_be_recipe = !chooser_.is_in_recipe_;
    const size_t form = chooser_.OpenAlternative(tag_, may_be_recipe ? 2 : 1, kFormSite,
                                                 may_be_recipe ? FormWeights() : 0);
    if (may_be_recipe && size_.min > kMaxListedElements) {
      chooser_.Amend(mark, kFromRecipe);
      return kFromRecipe;
    }
    if (form == kFromRecipe && size_.max <= kMaxListedElements) chooser_.NoteRepeat();
    return static_cast<Form>(form);
  }

  // If `supplier` is set, the list has exactly the recipe's `count` elements.
  void DrawList(SizeRange size, RecipeSupplier* supplier, size_t count = 0) {
    chooser_.OpenList({0, static_cast<uint32_t>(Mix(tag_.type))}, size);
    bool is_in_element = false;
    const absl::Cleanup close = [&] { is_in_element ? chooser_.AbandonList() : chooser_.Close(); };
    for (size_t index = 0;; ++index) {
      if (supplier != nullptr) supplier->ForceNextChoice(index < count ? 1 : 0);
      is_in_element = chooser_.NextElement(index, size);
      if (!is_in_element) return;
      if (supplier != nullptr) supplier->BeginElement(index);
      elements_.Draw(index);
    }
  }

  template <class DrawItem>
  void DrawSmallList(Tag tag, size_t most, DrawItem draw_item) {
    chooser_.OpenList(tag, {0, most});
    for (size_t count = 0; chooser_.NextElement(count, {0, most}); ++count) draw_item();
    chooser_.Close();
  }

  ValuePattern DrawPattern() {
    const size_t index =
        chooser_.OpenAlternative(TagOfPart("pattern"), kValuePatterns, 0, PatternWeights());
    chooser_.Close();
    return static_cast<ValuePattern>(index);
  }

  Gaps DrawGaps(Tag tag) {
    Gaps gaps;
    DrawSmallList(tag, kMaxGaps, [&] {
      const uint64_t start = chooser_.Unsigned({}, 0, kMaxRecipeIndex);
      gaps.push_back({start, chooser_.Unsigned({}, 0, kMaxRecipeIndex)});
    });
    std::sort(gaps.begin(), gaps.end(),
              [](const Gap& a, const Gap& b) { return a.start < b.start; });
    return gaps;
  }

  Recipe DrawRecipe() {
    Recipe recipe;
    const Chooser::Mark mark = chooser_.GetMark();
    recipe.max_size = size_.max;
    recipe.size = chooser_.Unsigned(TagOfPart("size", kRecipeSizeType), size_.min, size_.max);
    if (chooser_.describing())
      chooser_.Describe(mark, {"size", "size_t", std::to_string(recipe.size)});
    if (recipe.size > kMaxSpelledOutElements) chooser_.AddLength(ExpandedLength(recipe.size));
    if (chooser_.length_ > ExpandedLength(kMaxElementsInCase))
      chooser_.Reject("the case is over the limit on elements");

    recipe.key = chooser_.Unsigned(TagOfPart("key"), 0, UINT64_MAX);
    recipe.pattern = DrawPattern();
    recipe.bits = chooser_.Unsigned(TagOfPart("bits", kRecipeBitsType), 0, 64);
    recipe.gaps = DrawGaps(TagOfPart("gaps", kRecipeGapsType));
    DrawSmallList(TagOfPart("outliers"), kMaxOutliers, [&] {
      const uint64_t index = chooser_.Unsigned({}, 0, kMaxRecipeIndex);
      recipe.outliers.push_back({index, DrawPattern()});
    });
    if (rows_ != nullptr) {
      recipe.columns = rows_->columns;
      // An odd stride makes the alternating pattern a chessboard.
      recipe.row_stride = rows_->max_columns | 1;
      recipe.max_size = rows_->max_rows * recipe.row_stride;
      recipe.column_gaps = DrawGaps(TagOfPart("column gaps", kRecipeGapsType));
    }
    return recipe;
  }

  // Until the result is destroyed, the chooser takes its choices from the recipe.
  auto SwitchSupplier(RecipeSupplier& supplier) {
    chooser_.is_in_recipe_ = true;
    return absl::Cleanup([&chooser = chooser_, outer = std::exchange(chooser_.supplier_, &supplier),
                          follows_spans = std::exchange(chooser_.follows_spans_, false)] {
      chooser.supplier_ = outer;
      chooser.follows_spans_ = follows_spans;
      chooser.is_in_recipe_ = false;
    });
  }

  void RecordAsList(const Recipe& recipe, const Chooser::Mark& start) {
    chooser_.Rewind(start);
    RecipeSupplier supplier(recipe);
    const auto restore = SwitchSupplier(supplier);
    supplier.ForceNextChoice(kListed);
    chooser_.OpenAlternative(tag_, 2, kFormSite, FormWeights());
    const absl::Cleanup close = [&] { chooser_.Close(); };
    DrawList(ListedSizes(), &supplier, recipe.size);
  }

  template <class DrawElement>
  void DrawUnrecorded(RecipeSupplier& supplier, size_t count, DrawElement draw_element) {
    const auto restore = SwitchSupplier(supplier);
    const Chooser::Mark end = chooser_.GetMark();
    const absl::Cleanup resume = [&, transcript = std::exchange(chooser_.transcript_, nullptr),
                                  max_length = std::exchange(chooser_.max_length_, UINT64_MAX)] {
      chooser_.Rewind(end);
      chooser_.transcript_ = transcript;
      chooser_.max_length_ = max_length;
    };
    for (size_t index = 0; index < count; ++index) {
      draw_element(index);
      chooser_.Rewind(end);
    }
  }

  void Preview(const Recipe& recipe, size_t count) {
    RecipeSupplier supplier(recipe);
    uint64_t kept = 0;
    DrawUnrecorded(supplier, count, [&](size_t index) {
      const bool is_kept = index == IndexAt(recipe.gaps, kept);
      kept += is_kept ? 1 : 0;
      supplier.BeginIndex(index);
      elements_.Preview(index, count, is_kept);
    });
  }

  // Draws all elements. Returns whether the recipe's bits excluded any value.
  bool Expand(const Recipe& recipe) {
    RecipeSupplier supplier(recipe);
    DrawUnrecorded(supplier, recipe.size, [&](size_t position) {
      supplier.BeginElement(position);
      elements_.Draw(position);
    });
    return supplier.has_narrowed();
  }

  static std::string Describe(std::string_view name, const Recipe& recipe, bool is_narrowed) {
    std::string text = Format("{} comes from a recipe: {}, {} values, key {}",
                              name.empty() ? "A collection" : name, Count(recipe.size, "element"),
                              NameOf(recipe.pattern), recipe.key);
    if (is_narrowed) text += Format(", within {} of the simplest", Count(recipe.bits, "bit"));
    if (const size_t gaps = recipe.gaps.size() + recipe.column_gaps.size(); gaps > 0)
      text += ", " + Count(gaps, "gap");
    if (!recipe.outliers.empty()) text += ", " + Count(recipe.outliers.size(), "outlier");
    return text;
  }

  Chooser& chooser_;
  Tag tag_;
  SizeRange size_;
  ElementDrawer& elements_;
  const RowLayout* rows_;
};

void DrawMany(Chooser& chooser, Tag tag, std::string_view name, SizeRange size,
              ElementDrawer& elements, const RowLayout* rows) {
  ManyDrawer(chooser, tag, size, elements, rows).Run(name);
}

size_t DrawSize(Chooser& chooser, uint32_t label, SizeRange range) {
  return chooser.Unsigned({label, kSizeType}, range.min, range.max);
}

}  // namespace confute::internal
