#include "engine/choice/recipe.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/choice/floats.h"
#include "engine/choice/integers.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

constexpr uint64_t kFewValueCount = 4;
constexpr uint64_t kMaxExtraBytes = 16;
// An element's choices are called its fields. After this many, lists end and alternatives take
// their defaults, which ends recursion.
constexpr uint64_t kMaxElementFields = 256;
constexpr uint64_t kFloatSteps = uint64_t{1} << 32;
constexpr double kUnboundedFloatReach = 1e9;

uint64_t HashToRange(uint64_t hash, uint64_t last) {
  if (last < UINT32_MAX) return (hash >> 32) * (last + 1) >> 32;
  return last == UINT64_MAX ? hash : hash % (last + 1);
}

}  // namespace

std::string_view NameOf(ValuePattern pattern) {
  constexpr std::string_view kNames[] = {"least",        "greatest",   "constant",
                                         "ascending",    "descending", "alternating",
                                         "few distinct", "random",     "mixed"};
  static_assert(std::size(kNames) == kValuePatterns);
  return kNames[static_cast<size_t>(pattern)];
}

uint64_t IndexAt(std::span<const Gap> gaps, uint64_t position) {
  uint64_t passed = 0;
  for (const auto [start, count] : gaps) {
    const uint64_t begin = std::max(start, passed);
    if (position < begin) break;
    passed = std::max(passed, start + count);
    position += std::max(passed, begin) - begin;
  }
  return position;
}

RecipeSupplier::RecipeSupplier(const Recipe& recipe)
    : Supplier(/*follows_spans=*/false), recipe_(recipe), seed_(Mix(recipe.key + kGoldenRatio)) {}

void RecipeSupplier::BeginElement(uint64_t position) {
  if (recipe_.columns == 0) return BeginIndex(IndexAt(recipe_.gaps, position));
  BeginIndex(IndexAt(recipe_.gaps, position / recipe_.columns) * recipe_.row_stride +
             IndexAt(recipe_.column_gaps, position % recipe_.columns));
}

void RecipeSupplier::BeginIndex(uint64_t index) {
  index_ = index;
  field_ = 0;
  pattern_ = recipe_.pattern;
  for (const Recipe::Outlier& outlier : recipe_.outliers) {
    if (outlier.index == index) pattern_ = outlier.pattern;
  }
}

uint64_t RecipeSupplier::AscendingOffset(uint64_t last) const {
  return std::min(last, last >= recipe_.max_size ? index_ : index_ * (last + 1) / recipe_.max_size);
}

uint64_t RecipeSupplier::NextOffset(uint64_t last) {
  const uint64_t of_field = Mix(seed_ + ++field_ * kGoldenRatio);
  const uint64_t of_element = Mix(of_field + (index_ + 1) * kGoldenRatio);
  // Half of the fields of a mixed recipe are random.
  const uint64_t mixed = std::min(of_field % (2 * kValuePatterns - 4), kValuePatterns - 2);
  switch (pattern_ == ValuePattern::kMixed ? static_cast<ValuePattern>(mixed) : pattern_) {
    case ValuePattern::kLeast:
      return 0;
    case ValuePattern::kMost:
      return last;
    case ValuePattern::kConstant:
      return HashToRange(of_field, last);
    case ValuePattern::kAscending:
      return AscendingOffset(last);
    case ValuePattern::kDescending:
      return last - AscendingOffset(last);
    case ValuePattern::kAlternating:
      return index_ % 2 == 0 ? 0 : last;
    case ValuePattern::kFewValues:
      return HashToRange(Mix(of_field + of_element % kFewValueCount), last);
    default:
      return HashToRange(of_element, last);
  }
}

bool RecipeSupplier::Choose(Node& node) {
  if (forced_choice_) [[unlikely]] {
    node.value = *std::exchange(forced_choice_, std::nullopt);
    return true;
  }
  if (node.kind == Kind::kElement) {
    // Lists within an element ignore the pattern, since most patterns would never end them.
    const uint64_t hash = Mix(Combine(seed_ + ++field_, index_));
    node.value = field_ <= kMaxElementFields && hash % 4 != 0 ? node.hi : node.lo;
    return true;
  }
  if (node.kind == Kind::kAlternative) {
    if (field_ > kMaxElementFields) return false;
    node.value = NextOffset(node.hi);
    return true;
  }
  const uint64_t reach = recipe_.bits >= 64 ? UINT64_MAX : (uint64_t{1} << recipe_.bits) - 1;
  if (node.kind == Kind::kFloat) {
    const double origin = ToDouble(node, FloatOrigin(node));
    const double lo = ToDouble(node, node.lo);
    const double hi = ToDouble(node, node.hi);
    const double most = std::isfinite(hi - lo) ? static_cast<double>(reach) : kUnboundedFloatReach;
    has_narrowed_ |= recipe_.bits < 64;
    const double share = static_cast<double>(NextOffset(kFloatSteps)) / kFloatSteps;
    node.value = NearestFloat(
        node, std::lerp(std::max(lo, origin - most), std::min(hi, origin + most), share));
    return true;
  }
  const uint64_t origin = IntegerOrigin(node);
  const uint64_t below = std::min(origin - node.lo, reach);
  const uint64_t last = below + std::min(node.hi - origin, reach);
  has_narrowed_ |= last < node.hi - node.lo;
  node.value = origin - below + NextOffset(last);
  return true;
}

size_t RecipeSupplier::ChooseString(const Node& node, const Alphabet& /*alphabet*/,
                                    std::span<char> out) {
  const uint64_t extra = NextOffset(std::min(node.hi - node.lo, kMaxExtraBytes));
  out = out.first(std::min<uint64_t>(out.size(), node.lo + extra));
  for (char& byte : out) byte = static_cast<char>(NextOffset(UINT8_MAX));
  return out.size();
}

// A filter would reject the same pattern again, so the retry takes random values.
bool RecipeSupplier::CanRetry() {
  pattern_ = ValuePattern::kRandom;
  return true;
}

}  // namespace confute::internal
