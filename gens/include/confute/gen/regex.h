// A generator of strings that match a regular expression:
//
//   gen::Regex(R"([a-z]+@[a-z]+\.(com|org))")
#pragma once

#include <confute/internal/pattern_generator.h>

#include <string_view>

namespace confute::gen {

// A std::string that the pattern matches as a whole. Both are UTF-8, but the dot and negated
// classes make only ASCII, so that a matcher of bytes agrees. Back references, lookaround, word
// boundaries, flags and Unicode properties are errors.
//
// Shrinks towards fewer repeats, then earlier alternatives and simpler characters.
internal::PatternGenerator Regex(std::string_view pattern);

}  // namespace confute::gen
