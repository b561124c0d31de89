// Finds the way in which a pattern makes a text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "gens/text/pattern.h"

namespace confute::internal {

inline constexpr size_t kMaxPatternMatchSteps = size_t{1} << 22;

struct PatternMatch {
  enum class Result : uint8_t { kMatched, kMismatched, kGaveUp };

  Result result = Result::kMismatched;
  // In the order of drawing: the index at each choice, and at each repeat 1 before every turn and
  // 0 after the last.
  std::vector<uint32_t> decisions;
  size_t furthest = 0;  // How many bytes the best attempt matched.
};

// Backtracks, but never tries the same place in the pattern twice at one byte. So its steps are at
// most the text's size times that of the pattern with its counted repeats written out.
PatternMatch MatchPattern(const Pattern& pattern, std::string_view text);

}  // namespace confute::internal
