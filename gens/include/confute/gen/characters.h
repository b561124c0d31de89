// A generator of one character, and ASCII alphabets that do not depend on the locale:
//
//   gen::Text({.min_size = 1, .alphabet = gen::kHexDigits})
//   gen::Characters(gen::kLetters)
#pragma once

#include <confute/internal/choice_list.h>
#include <confute/source.h>

#include <string_view>

namespace confute {
namespace internal {

class CharacterGenerator : public NodeGenerator<CharacterGenerator, char> {
 public:
  explicit CharacterGenerator(std::string_view alphabet);

  char DrawNode(Source& source, Tag tag) const;
  bool Invert(char character, ChoiceList& out) const;

 private:
  StringRange range_;
};

}  // namespace internal

namespace gen {

inline constexpr std::string_view kDigits = "0123456789";
inline constexpr std::string_view kHexDigits = "0123456789abcdefABCDEF";
inline constexpr std::string_view kLowercase = "abcdefghijklmnopqrstuvwxyz";
inline constexpr std::string_view kUppercase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
inline constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
inline constexpr std::string_view kAlphanumeric =
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
inline constexpr std::string_view kPunctuation = R"(!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~)";
inline constexpr std::string_view kWhitespace = " \t\n\v\f\r";
// This includes the space.
inline constexpr std::string_view kPrintable =
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
    R"( !"#$%&'()*+,-./:;<=>?@[\]^_`{|}~)";

// One char of an ASCII alphabet. Shrinks towards digits, then lower case, then upper case.
CONFUTE_INTERNAL_UNCOVERED_INLINE inline internal::CharacterGenerator Characters(
    std::string_view alphabet) {
  return internal::CharacterGenerator(alphabet);
}

}  // namespace gen
}  // namespace confute
