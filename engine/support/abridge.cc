#include "engine/support/abridge.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "engine/support/format.h"

namespace confute::internal {
namespace {

// The room for the comment that marks a gap, with the quotes or braces around it.
constexpr size_t kRoomForGap = 72;
// A part with less room would show little besides that comment.
constexpr size_t kMinRoomForPart = 100;
// A shorter list may be a tuple or a struct, so its number of elements is not shown.
constexpr size_t kMinElementsCounted = 10;
constexpr std::string_view kHexEscapeDigits = "0123456789abcdefABCDEF";
constexpr std::string_view kOctalEscapeDigits = "01234567";

using TextParts = std::vector<std::string_view>;

// The size of the escape or character that the text starts with.
size_t CharacterSize(std::string_view text) {
  const auto until_other = [&](std::string_view digits, size_t from, size_t most) {
    return std::min({text.substr(0, most).find_first_not_of(digits, from), text.size(), most});
  };
  size_t size = 1;
  if (text[0] == '\\' && text.size() > 1) {
    if (text[1] == 'x') return until_other(kHexEscapeDigits, 2, 10);
    if (text[1] == 'u' || text[1] == 'U') return until_other(kHexEscapeDigits, 2, 10);
    if (text[1] >= '0' && text[1] <= '7') return until_other(kOctalEscapeDigits, 1, 4);
    ++size;
  }
  if (static_cast<uint8_t>(text[size - 1]) < 0xC0) return size;
  const size_t most = std::min(text.size(), size + 3);
  while (size < most && (static_cast<uint8_t>(text[size]) & 0xC0) == 0x80) ++size;
  return size;
}

// The last place between characters that is not after `at`.
size_t CutBefore(std::string_view text, size_t at) {
  size_t cut = 0;
  while (cut < text.size()) {
    const size_t next = cut + CharacterSize(text.substr(cut));
    if (next > at) break;
    cut = next;
  }
  return cut;
}

// The size of the string or character literal that the text starts with, or 0. Adjacent strings
// count as one.
size_t LiteralSize(std::string_view text) {
  if (text[0] == '\'' && text.size() > 2) {
    const size_t end = 1 + CharacterSize(text.substr(1));
    return end < text.size() && text[end] == '\'' ? end + 1 : 0;
  }
  if (text[0] != '"') return 0;
  for (size_t at = 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] != '"') continue;
    if (!text.substr(++at).starts_with('"')) return at;
  }
  return 0;
}

// The size of the literal, bracketed text or character that the text starts with. A bracket that
// never closes takes all the rest.
size_t PieceSize(std::string_view text) {
  size_t at = 0;
  size_t brackets = 0;
  size_t angles = 0;
  do {
    const std::string_view rest = text.substr(at);
    const char c = rest[0];
    if (c == '{' || c == '(' || c == '[') ++brackets;
    if ((c == '}' || c == ')' || c == ']') && brackets > 0) --brackets;
    if (c == '<' && brackets == 0 && !rest.starts_with("< ")) ++angles;
    if (c == '>' && brackets == 0 && angles > 0) --angles;
    const size_t literal = LiteralSize(rest);
    at += literal > 0 ? literal : CharacterSize(rest);
  } while (at < text.size() && brackets + angles > 0);
  return at;
}

bool IsStringPiece(std::string_view piece) { return piece.size() > 1 && piece[0] == '"'; }
bool IsBracedPiece(std::string_view piece) { return piece[0] == '{' && piece.back() == '}'; }

// What lies between quotes or braces.
std::string_view InsideOf(std::string_view piece) { return piece.substr(1, piece.size() - 2); }

TextParts ItemsOf(std::string_view braced) {
  const std::string_view text = InsideOf(braced);
  TextParts items;
  size_t start = 0;
  for (size_t at = 0; at < text.size(); at += PieceSize(text.substr(at))) {
    if (!text.substr(at).starts_with(", ")) continue;
    items.push_back(text.substr(start, at - start));
    start = at + 2;
  }
  items.push_back(text.substr(start));
  return items;
}

// The printer itself ends a huge container with "...".
std::string SizeOfItems(const TextParts& items) {
  if (items.back() == "...") return Format("more than {} elements", items.size() - 1);
  return Count(items.size(), items.front().starts_with('.') ? "field" : "element");
}

// Counts the bytes, or a wide string's elements, that the inside of a literal stands for.
size_t CountUnits(std::string_view inside) {
  size_t count = 0;
  for (size_t at = 0; at < inside.size();
       at += inside[at] == '\\' ? CharacterSize(inside.substr(at)) : 1) {
    if (inside[at] != '"') ++count;
  }
  return count;
}

std::string SizeOfString(std::string_view before, std::string_view piece) {
  const bool is_wide = before.ends_with('L') || before.ends_with('u') || before.ends_with('U');
  return Count(CountUnits(InsideOf(piece)), is_wide ? "element" : "byte");
}

std::string GapComment(size_t left_out, std::string_view size) {
  return Format("/* {} of {} left out */", left_out, size);
}

struct TextEnds {
  std::string_view head;
  std::string_view tail;
};

TextEnds EndsOf(std::string_view text, size_t limit) {
  const size_t kept = (std::max(limit, kRoomForGap) - kRoomForGap) / 2;
  std::string_view tail = text.substr(CutBefore(text, text.size() - kept));
  if (tail.size() > kept) tail.remove_prefix(CharacterSize(tail));
  return {text.substr(0, CutBefore(text, kept)), tail};
}

std::string AbridgedText(std::string_view text, size_t limit, std::string_view unit) {
  if (text.size() <= limit) return std::string(text);
  const auto [head, tail] = EndsOf(text, limit);
  const size_t left_out = text.size() - head.size() - tail.size();
  return Format("{} {} {}", head, GapComment(left_out, Format("{} {}", text.size(), unit)), tail);
}

std::string AbridgedString(std::string_view before, std::string_view piece, size_t limit) {
  auto [head, tail] = EndsOf(InsideOf(piece), limit);
  // A cut may fall at the "" that separates an escape from a digit after it.
  while (head.ends_with('"') && CutBefore(head, head.size() - 1) == head.size() - 1)
    head.remove_suffix(1);
  while (tail.starts_with('"')) tail.remove_prefix(1);
  const size_t left_out = CountUnits(InsideOf(piece)) - CountUnits(head) - CountUnits(tail);
  return Format(R"("{}" {} "{}")", head, GapComment(left_out, SizeOfString(before, piece)), tail);
}

// The largest length of a part at which all parts fit in the room.
size_t ShareOfRoom(TextParts parts, size_t room) {
  std::sort(parts.begin(), parts.end(),
            [](std::string_view a, std::string_view b) { return a.size() < b.size(); });
  for (size_t i = 0; i < parts.size(); ++i) {
    if (const size_t share = room / (parts.size() - i); parts[i].size() > share) return share;
    room -= parts[i].size();
  }
  return SIZE_MAX;
}

std::string AbridgedItems(std::string_view piece, size_t limit) {
  const TextParts items = ItemsOf(piece);
  const size_t share = ShareOfRoom(items, limit - std::min(limit, 2 * items.size()));
  std::string head;
  if (share >= kMinRoomForPart) {
    for (const std::string_view item : items) head += AbridgedValue(item, share) + ", ";
    return Format("{{{}}}", head.substr(0, head.size() - 2));
  }
  const size_t room = (limit - kRoomForGap) / 2;
  // Returns "" if the item does not fit. Only the first and last items are abridged to fit.
  const auto fitted = [&](std::string_view item, size_t used) {
    if (used == 0 && room >= kMinRoomForPart + 2) return AbridgedValue(item, room - 2);
    return std::string(used + item.size() + 2 <= room ? item : "");
  };
  size_t first = 0;
  size_t last = items.size();
  for (; first + 1 < last; ++first) {
    const std::string item = fitted(items[first], head.size());
    if (item.empty()) break;
    head += item + ", ";
  }
  std::string tail;
  for (; first + 1 < last; --last) {
    const std::string item = fitted(items[last - 1], tail.size());
    if (item.empty()) break;
    tail.insert(0, tail.empty() ? " " + item : " " + item + ",");
  }
  return Format("{{{}{}{}}}", head, GapComment(last - first, SizeOfItems(items)), tail);
}

// The strings and braced lists that no brackets enclose.
TextParts OutermostValues(std::string_view text) {
  TextParts pieces;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, PieceSize(text));
    if (IsStringPiece(piece) || IsBracedPiece(piece)) pieces.push_back(piece);
    text.remove_prefix(piece.size());
  }
  return pieces;
}

size_t OffsetIn(std::string_view text, std::string_view part) {
  return static_cast<size_t>(part.data() - text.data());
}

// Describes the size of the outermost string or long container that a cut falls in, if any.
std::string SizeAround(std::string_view text, size_t cut) {
  for (const std::string_view piece : OutermostValues(text)) {
    const size_t start = OffsetIn(text, piece);
    if (cut <= start || cut >= start + piece.size()) continue;
    if (IsStringPiece(piece)) return SizeOfString(text.substr(0, start), piece);
    const TextParts items = ItemsOf(piece);
    if (items.size() >= kMinElementsCounted) return SizeOfItems(items);
    return SizeAround(InsideOf(piece), cut - start - 1);
  }
  return "";
}

}  // namespace

std::string Abridged(std::string_view text) {
  return AbridgedText(text, kMaxPrintedBytes, "bytes");
}

std::string AbridgedValue(std::string_view text, size_t limit) {
  if (text.size() <= limit) return std::string(text);
  const TextParts pieces = OutermostValues(text);
  size_t others = text.size();
  for (const std::string_view piece : pieces) others -= piece.size();
  const size_t share = others < limit ? ShareOfRoom(pieces, limit - others) : 0;
  // Such text comes from the type's own printer, so its structure is unknown.
  if (share < kRoomForGap) return AbridgedText(text, limit, "bytes of text");
  std::string abridged;
  size_t end = 0;
  for (const std::string_view piece : pieces) {
    if (piece.size() <= share) continue;
    const std::string_view before = text.substr(end, OffsetIn(text, piece) - end);
    abridged += before;
    abridged +=
        IsStringPiece(piece) ? AbridgedString(before, piece, share) : AbridgedItems(piece, share);
    end += before.size() + piece.size();
  }
  return abridged.append(text.substr(end));
}

std::string StartOfLine(std::string_view text, size_t limit, std::string_view ellipsis) {
  text = text.substr(0, text.find('\n'));
  if (text.size() <= limit) return std::string(text);
  constexpr size_t kRoomForSize = 20;
  const size_t early_cut = CutBefore(text, limit - ellipsis.size() - kRoomForSize);
  if (const std::string size = SizeAround(text, early_cut); !size.empty())
    return Format("{}{} ({})", text.substr(0, early_cut), ellipsis, size);
  return Format("{}{}", text.substr(0, CutBefore(text, limit - ellipsis.size())), ellipsis);
}

std::string WithHexEscapes(std::string_view text) {
  std::string respelled;
  bool is_in_string = false;
  while (!text.empty()) {
    const bool is_quote = !is_in_string && text.starts_with(R"('"')");
    const std::string_view character = text.substr(0, is_quote ? 3 : CharacterSize(text));
    text.remove_prefix(character.size());
    if (character == "\"") is_in_string = !is_in_string;
    const bool is_octal = character.size() == 4 && character[0] == '\\' && character[1] <= '3';
    if (!is_octal && character != "\\0") {
      respelled += character;
      continue;
    }
    int code = 0;
    for (const char digit : character.substr(1)) code = 8 * code + (digit - '0');
    respelled += Format("\\x{:02x}", code);
    // A digit would become part of the escape.
    if (is_in_string && text.substr(0, 1).find_first_of(kHexEscapeDigits) == 0) respelled += "\"\"";
  }
  return respelled;
}

}  // namespace confute::internal
