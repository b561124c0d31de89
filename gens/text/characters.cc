#include <confute/gen/characters.h>
#include <confute/internal/inversion.h>

#include "gens/text/utf8.h"

namespace confute::internal {

CharacterGenerator::CharacterGenerator(std::string_view alphabet)
    : range_{.size = {1, 1}, .alphabet = {}, .is_text = true} {
  if (alphabet.empty()) ReportMisuse("gen::Characters: the alphabet is empty");
  for (const char character : alphabet) {
    if (static_cast<uint8_t>(character) > kLastAscii) {
      ReportMisuse(
          "gen::Characters: the alphabet must be ASCII; for other characters use gen::Text with "
          "a size of 1");
    }
    range_.alphabet.Add(static_cast<uint8_t>(character));
  }
}

char CharacterGenerator::DrawNode(Source& source, Tag tag) const {
  return ChooserOf(source).String(tag, range_).front();
}

bool CharacterGenerator::Invert(char character, ChoiceList& out) const {
  return range_.alphabet.Has(static_cast<uint8_t>(character))
             ? out.String({&character, 1})
             : RefuseValue(character, "is not in the alphabet", out);
}

}  // namespace confute::internal
