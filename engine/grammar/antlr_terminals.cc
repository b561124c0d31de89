#include "engine/grammar/antlr_terminals.h"

#include "absl/strings/ascii.h"
#include "engine/support/format.h"
#include "engine/support/utf8.h"

namespace confute::internal {
namespace {

struct UnicodeProperty {
  std::string_view names;     // In lower case, each between spaces.
  std::u32string_view pairs;  // The first and last code point of each range.
};

// A name that is in several rows has the members of all.
constexpr UnicodeProperty kUnicodeProperties[] = {
    {" lu uppercase_letter upper uppercase l letter alpha alphabetic alnum id_start xid_start "
     "id_continue xid_continue ",
     U"AZ\u00C0\u00D6\u00D8\u00DE\u0391\u03A1\u0410\u042F"},
    {" ll lowercase_letter lower lowercase l letter alpha alphabetic alnum id_start xid_start "
     "id_continue xid_continue ",
     U"az\u00DF\u00F6\u00F8\u00FF\u03B1\u03C9\u0430\u044F"},
    {" lo other_letter l letter alpha alphabetic alnum id_start xid_start id_continue "
     "xid_continue ",
     U"\u05D0\u05EA\u3041\u3096\u4E00\u9FA5\uAC00\uD7A3"},
    {" lt titlecase_letter l letter ", U"\u01C5\u01C5"},
    {" lm modifier_letter l letter ", U"\u02B0\u02C1"},
    {" nd decimal_number digit n number alnum id_continue xid_continue ", U"09\u0660\u0669"},
    {" nl letter_number n number ", U"\u2160\u2182"},
    {" no other_number n number ", U"\u00B2\u00B3"},
    {" mn nonspacing_mark m mark id_continue xid_continue ", U"\u0300\u036F"},
    {" mc spacing_mark m mark ", U"\u093E\u0940"},
    {" pc connector_punctuation p punctuation id_continue xid_continue ", U"__\u203F\u2040"},
    {" p punctuation ", U"!#%*,/:;?@[]{{}}"},
    {" sc currency_symbol s symbol ", U"$$\u00A2\u00A5"},
    {" sm math_symbol s symbol ", U"++<>||~~\u2200\u22FF"},
    {" sk modifier_symbol s symbol ", U"^^``"},
    {" so other_symbol s symbol ", U"\u00A9\u00A9"},
    {" zs space_separator z separator white_space whitespace space ",
     U"  \u00A0\u00A0\u2000\u200A"},
    {" white_space whitespace space ", U"\t\r\u2028\u2029"},
    {" cc control ", {U"\0\x1F\x7F\x9F", 4}},
    {" cf format ", U"\u200B\u200F"},
};

RangeSet ReadUnicodeProperty(Scanner& in) {
  const bool is_negated = in.TakeBytes(3)[1] == 'P';
  const std::string name(in.TakeUntil("}", "a Unicode property"));
  const std::string key = Format(" {} ", absl::AsciiStrToLower(name.substr(name.find('=') + 1)));
  std::vector<RangeSet::Range> ranges;
  for (const auto& [names, pairs] : kUnicodeProperties) {
    for (size_t i = 0; i < pairs.size() && names.find(key) != names.npos; i += 2)
      ranges.push_back({pairs[i], pairs[i + 1]});
  }
  if (ranges.empty())
    in.Fail(Format("the Unicode property {} is not known; list its ranges", name));
  const RangeSet members(std::move(ranges));
  return is_negated ? RangeSet(0, kLastAscii).Without(members) : members;
}

char32_t ReadAntlrCharacter(Scanner& in, std::string_view unclosed) {
  if (in.AtEnd() || in.Peek() == '\n') in.Fail(unclosed);
  if (!in.Take("\\")) return in.TakeCodePoint();
  if (in.Take("u{")) {
    const char32_t code = in.TakeNumber(16, kLastCodePoint);
    in.Expect("}");
    return code;
  }
  if (in.Take("u")) return in.TakeNumber(16, kLastCodePoint, /*max_digits=*/4);
  constexpr std::string_view kLetters = "nrtbf";
  if (in.PeekIsOneOf(kLetters)) return U"\n\r\t\b\f"[kLetters.find(in.TakeByte())];
  if (absl::ascii_isalnum(in.Peek())) in.Fail(Format("ANTLR has no escape \\{}", in.Peek()));
  return in.TakeCodePoint();
}

}  // namespace

std::u32string ReadAntlrString(Scanner& in) {
  in.Expect("'");
  std::u32string text;
  while (!in.Take("'")) {
    const char32_t code = ReadAntlrCharacter(in, "a string is not closed with '");
    // Grammars for Java write a wide character as the two halves that UTF-16 has for it.
    if (code >> 10 == 0xDC00 >> 10 && !text.empty() && text.back() >> 10 == 0xD800 >> 10) {
      text.back() = 0x10000 + ((text.back() & 0x3FF) << 10 | (code & 0x3FF));
    } else {
      text += code;
    }
  }
  return text;
}

RangeSet ReadAntlrSet(Scanner& in, bool& is_partial) {
  constexpr std::string_view kUnclosed = "a set is not closed with ]";
  in.Expect("[");
  std::vector<RangeSet::Range> ranges;
  while (!in.Take("]")) {
    if (in.rest().starts_with("\\p{") || in.rest().starts_with("\\P{")) {
      const RangeSet members = ReadUnicodeProperty(in);
      ranges.insert(ranges.end(), members.ranges().begin(), members.ranges().end());
      is_partial = true;
      continue;
    }
    const char32_t first = ReadAntlrCharacter(in, kUnclosed);
    const bool is_range = !in.rest().starts_with("-]") && in.Take("-");
    ranges.push_back({first, is_range ? ReadAntlrCharacter(in, kUnclosed) : first});
    if (ranges.back().last < first) in.Fail("a range ends before it starts");
  }
  return RangeSet(std::move(ranges));
}

}  // namespace confute::internal
