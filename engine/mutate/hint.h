// A hint is an edit that a run's comparisons suggest. This file also stores and rations hints.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "engine/choice/node.h"
#include "engine/support/random.h"
#include "engine/support/reservoir.h"

namespace confute::internal {

// A change to one integer of a case, or to two of them in a fixed ratio.
struct Direction {
  NodeId first = kNoNode;
  NodeId second = kNoNode;  // After `first`, if there is one.
  int64_t first_step = 0;
  int64_t second_step = 0;
};

struct Hint {
  enum class Action : uint8_t {
    kSet,     // Gives `node` the `value`.
    kResize,  // Gives the string or list at `node` the size `value`.
    kSplice,  // Puts the word in place of `erased` bytes of the string at `node`, from `value` on.
    kMove,    // Goes `value` steps in the `direction`.
    kProbe,   // The same, to see how the comparisons respond.
  };

  Action action = Action::kSet;
  // Whether to look for further hints in the result, even if it brings no new coverage. It may have
  // met one condition of several, or only a required size.
  bool deserves_follow_up = false;
  bool is_urgent = false;  // Its comparison is new, so it displaces another hint if it must.
  // How many random bytes a splice adds at the end, for the program to read if it now gets further.
  uint8_t padding = 0;
  uint16_t erased = 0;
  uint16_t word_offset = 0;
  uint16_t word_size = 0;
  NodeId node = kNoNode;
  uint64_t value = 0;
  Direction direction = {};
};

// Hints waiting to be tried, last in, first out. If there are too many, a random sample is kept.
class HintStack {
 public:
  bool empty() const { return hints_.empty(); }
  void Clear() {
    hints_.Clear();
    text_size_ = 0;
  }

  void Push(const Hint& hint, Random& random) {
    hint.is_urgent ? hints_.Force(hint, random) : hints_.Offer(hint, random);
  }
  void Push(Hint hint, std::string_view word, Random& random) {
    if (text_size_ + word.size() > sizeof(text_)) return;
    hint.word_offset = static_cast<uint16_t>(text_size_);
    hint.word_size = static_cast<uint16_t>(word.copy(text_ + text_size_, word.size()));
    text_size_ += word.size();
    Push(hint, random);
  }
  const Hint& top() const { return hints_[hints_.size() - 1]; }
  Hint Pop() { return hints_.Pop(); }

  std::string_view WordOf(const Hint& hint) const {
    return {text_ + hint.word_offset, hint.word_size};
  }

 private:
  Reservoir<Hint, 96> hints_;
  size_t text_size_;
  char text_[2048];
};

// Counts how often each comparison has been seen, so that hints go to the rare ones. Most
// comparisons are made by every input, and hints for those seldom find anything new.
class ComparisonCounts {
 public:
  enum class Level { kStale, kFamiliar, kNew };

  // Counts one occurrence of `key`. The more frequent it is, the likelier the result is kStale,
  // which means that it should be skipped.
  Level Count(uint64_t key, Random& random) {
    uint16_t& count = counts_[Mix(key) % std::size(counts_)];
    if (count < UINT16_MAX) ++count;
    if (count <= kNewCount) return Level::kNew;
    const uint64_t odds = is_lenient ? std::min(count, kLenientOdds) : count;
    return random.Below(odds) < kNewCount ? Level::kFamiliar : Level::kStale;
  }

  // Skips fewer comparisons. It is set while the fuzzer finds nothing, since a frequent comparison
  // may still be unsolved.
  bool is_lenient;

 private:
  static constexpr uint16_t kNewCount = 6;
  static constexpr uint16_t kLenientOdds = 2 * kNewCount;

  uint16_t counts_[size_t{1} << 18];
};

}  // namespace confute::internal
