#include <confute/internal/substitutes.h>

#include <algorithm>
#include <string>
#include <utility>

#include "engine/choice/floats.h"
#include "engine/choice/integers.h"
#include "engine/choice/strings.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

// A domain up to this size is enumerated to its end, which proves that it has no more values.
constexpr uint64_t kSmallDomain = uint64_t{1} << 17;

// In a larger domain, neighbouring candidates may all give one value, so after this many duplicates
// the search turns to random candidates.
constexpr uint64_t kMissesInOrder = 256;
constexpr uint64_t kMaxMisses = 2048;

}  // namespace

bool Substitutes::Next(const Chooser::Mark& mark) {
  const bool is_in_order = span_ <= kSmallDomain || misses_ < kMissesInOrder;
  if (is_in_order ? is_exhausted() : misses_ >= kMaxMisses) return false;
  if (!is_active_) {
    is_active_ = true;
    outer_ = std::exchange(chooser_.substitutes_, this);
    followed_spans_ = std::exchange(chooser_.follows_spans_, false);
    chooser_.fast_path_limit_ = 0;
  }
  chooser_.Rewind(mark);
  ++misses_;
  digits_ = candidate_ = is_in_order ? next_++ : Combine(next_, misses_);
  product_ = 1;
  return true;
}

void Substitutes::Stop() {
  if (!std::exchange(is_active_, false)) return;
  chooser_.substitutes_ = outer_;
  chooser_.follows_spans_ = followed_spans_;
  misses_ = 0;
}

uint64_t Substitutes::TakeDigit(uint64_t largest) {
  if (largest == UINT64_MAX) {
    span_ = UINT64_MAX;
    return std::exchange(digits_, 0);
  }
  if (__builtin_mul_overflow(product_, largest + 1, &product_)) product_ = UINT64_MAX;
  span_ = std::max(span_, product_);
  return std::exchange(digits_, digits_ / (largest + 1)) % (largest + 1);
}

void Substitutes::Choose(Node& node) {
  if (node.kind != Kind::kFloat) {
    node.value = IntegerOfRank(node, TakeDigit(node.hi - node.lo)).value_or(node.lo);
    return;
  }
  const uint64_t digit = TakeDigit(node.lo == node.hi ? 0 : UINT64_MAX);
  const uint64_t whole = ToBits(node, static_cast<double>(digit));
  node.value = AllowsFloat(node, whole) ? whole : FoldFloat(node, Truncate(digit, node.width));
}

size_t Substitutes::ChooseString(const Node& node, const Alphabet& alphabet, char* out,
                                 size_t room) {
  const std::string letters = RankedAlphabet(node, alphabet);
  for (size_t size = 0; size < room; ++size) {
    // Past the least size, the digit zero ends the string.
    const size_t endings = size < node.lo ? 0 : 1;
    const uint64_t digit = TakeDigit(letters.size() + endings - 1);
    if (digit < endings) return size;
    out[size] = letters[digit - endings];
  }
  return room;
}

// Retries are not counted in the size of the domain, since each value that a filter accepts also
// has a candidate number that draws it at the first try.
void Substitutes::Retry() {
  digits_ = ++candidate_;
  product_ = 0;
}

}  // namespace confute::internal
