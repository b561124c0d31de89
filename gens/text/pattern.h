// A regular language as a tree, which a regular expression or a dictionary is turned into.
#pragma once

#include <confute/internal/constraints.h>

#include <cstdint>
#include <string>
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

  // Such a repeat is drawn as one string choice, in which comparisons can be answered.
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

}  // namespace confute::internal
