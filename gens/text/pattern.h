// The tree that a regular expression or a list of words is turned into, and a matcher for it.
#pragma once

#include <confute/internal/constraints.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gens/text/character_set.h"

namespace confute::internal {

struct Pattern {
  enum class Form : uint8_t { kLiteral, kCharacter, kSequence, kChoice, kRepeat };

  static Pattern Literal(std::string text) {
    return {.form = Form::kLiteral, .text = std::move(text)};
  }
  static Pattern Character(CharacterSet characters) {
    return {.form = Form::kCharacter, .characters = std::move(characters)};
  }
  static Pattern Sequence(std::vector<Pattern> parts) {
    return {.form = Form::kSequence, .parts = std::move(parts)};
  }
  static Pattern Choice(std::vector<Pattern> parts) {
    return {.form = Form::kChoice, .parts = std::move(parts)};
  }
  static Pattern Repeat(Pattern part, SizeRange count, std::string separator = {}) {
    Pattern repeat = {.form = Form::kRepeat, .text = std::move(separator), .count = count};
    repeat.parts.push_back(std::move(part));
    return repeat;
  }

  // A repeated ASCII class is drawn as one string choice, so that the mutator can copy compared
  // strings into it.
  bool IsAsciiRun() const {
    return form == Form::kRepeat && text.empty() && parts.front().form == Form::kCharacter &&
           parts.front().characters.IsAscii();
  }

  Form form;
  std::string text = {};  // A literal, or what goes between the turns of a repeat.
  CharacterSet characters = {};
  std::vector<Pattern> parts = {};
  SizeRange count = {};
  Tag tag = {};  // Set by the generator.
};

inline constexpr size_t kMaxPatternMatchSteps = size_t{1} << 22;

struct PatternMatch {
  enum class Result : uint8_t { kMatched, kMismatched, kGaveUp };

  Result result = Result::kMismatched;
  // The decisions in the order of drawing: the index at each choice, and at each repeat 1 before
  // every turn and 0 after the last.
  std::vector<uint32_t> decisions;
  size_t furthest = 0;  // How many bytes the best attempt matched.
};

// Backtracks, but never tries the same place in the pattern twice at one byte. So its steps are at
// most the text's size times that of the pattern with its counted repeats written out.
PatternMatch MatchPattern(const Pattern& pattern, std::string_view text);

}  // namespace confute::internal
