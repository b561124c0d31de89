#include "engine/report/byte_map_report.h"

#include <algorithm>
#include <span>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "engine/support/abridge.h"
#include "engine/support/format.h"
#include "engine/support/literals.h"

namespace confute::internal {
namespace {

constexpr size_t kBytesPerDumpLine = 16;
constexpr size_t kColumnsPerTextLine = 72;

struct RoleText {
  std::string_view name;
  char mark;
  std::string_view meaning;
};

// In the order of ByteRole.
constexpr RoleText kRoleTexts[] = {
    {"untested", '?', "not tested"},
    {"exact", '^', "must be as it is"},
    {"varies", '~', "some other values fail too"},
    {"free", '.', "any value"},
    {"length", 'L', "length"},
    {"checksum", 'C', "checksum"},
};

const RoleText& TextOfRole(ByteRole role) { return kRoleTexts[static_cast<size_t>(role)]; }

bool IsReadable(std::string_view bytes) {
  return absl::c_all_of(bytes, [](unsigned char byte) {
    return absl::ascii_isprint(byte) || byte == '\n' || byte == '\r' || byte == '\t';
  });
}

// Offsets are in the base of the dump, and both ends are included.
std::string FormatSpans(std::span<const ByteSpan> spans, bool is_hex) {
  const auto offset = [&](uint32_t at) {
    return is_hex ? Format("0x{:02X}", at) : Format("{}", at);
  };
  return absl::StrJoin(spans, ", ", [&](std::string* out, ByteSpan span) {
    *out += offset(span.begin) + (span.end - span.begin > 1 ? "-" + offset(span.end - 1) : "");
  });
}

void AddHexDump(std::string_view bytes, std::string_view marks, std::vector<std::string>& lines) {
  bool is_skipping = false;
  for (size_t begin = 0; begin < bytes.size(); begin += kBytesPerDumpLine) {
    const auto repeats = [&](std::string_view all) {
      return begin > 0 && begin + kBytesPerDumpLine < all.size() &&
             all.substr(begin, kBytesPerDumpLine) ==
                 all.substr(begin - kBytesPerDumpLine, kBytesPerDumpLine);
    };
    if (repeats(bytes) && repeats(marks)) {
      if (!std::exchange(is_skipping, true)) lines.emplace_back("*");
      continue;
    }
    is_skipping = false;
    std::string hex;
    std::string text;
    std::string under;
    for (size_t at = begin; at < std::min(begin + kBytesPerDumpLine, bytes.size()); ++at) {
      const auto byte = static_cast<unsigned char>(bytes[at]);
      hex += Format(" {:02X}", byte);
      text += absl::ascii_isprint(byte) ? bytes[at] : '.';
      under += {' ', marks[at], marks[at]};
    }
    lines.push_back(Format("{:04X} {:<48}  |{}|", begin, hex, text));
    lines.push_back("     " + under);
  }
}

void AddMarkedText(std::string_view bytes, std::string_view marks,
                   std::vector<std::string>& lines) {
  for (size_t at = 0; at < bytes.size();) {
    std::string text;
    std::string under;
    for (bool is_full = false; at < bytes.size() && !is_full; ++at) {
      const char byte = bytes[at];
      text += byte == '\n'   ? "\\n"
              : byte == '\r' ? "\\r"
              : byte == '\t' ? "\\t"
              : byte == '\\' ? "\\\\"
                             : std::string(1, byte);
      under.resize(text.size(), marks[at]);
      is_full = byte == '\n' || text.size() >= kColumnsPerTextLine;
    }
    lines.push_back("|" + text + "|");
    lines.push_back(" " + under);
  }
}

void AddMarks(const ByteMap& map, bool is_hex, std::vector<std::string>& lines) {
  std::string marks;
  for (const MarkedSpan& marked : map.spans)
    marks.resize(marked.span.end, TextOfRole(marked.role).mark);
  (is_hex ? AddHexDump : AddMarkedText)(map.bytes, marks, lines);
  std::vector<std::string> legend;
  for (const ByteRole role :
       {ByteRole::kExact, ByteRole::kVaries, ByteRole::kFree, ByteRole::kUntested}) {
    const RoleText& text = TextOfRole(role);
    if (marks.find(text.mark) != std::string::npos)
      legend.push_back(Format("{} {}", text.mark, text.meaning));
  }
  const bool has_checksums = marks.find('C') != std::string::npos || !map.outside_checksums.empty();
  if (!legend.empty())
    lines.push_back(absl::StrJoin(legend, "   ") +
                    (has_checksums ? "   (with checksums to match)" : ""));
  for (const MarkedSpan& marked : map.spans) {
    if (marked.role < ByteRole::kLength) continue;
    const std::string of = FormatSpans(marked.of, is_hex);
    // What counts from the first byte may as well point at the one after its last.
    const std::string what = marked.role == ByteRole::kChecksum ? "a checksum that depends on " + of
                             : marked.of.empty()                ? "a length or an offset"
                             : marked.of[0].begin == 0
                                 ? Format("a length of {}, or the offset of its end", of)
                                 : "a length of " + of;
    lines.push_back(Format("{} at {}: {}", TextOfRole(marked.role).mark,
                           FormatSpans({&marked.span, 1}, is_hex), what));
  }
}

// Names the first difference outside the checksums, and shows the whole string if it is short.
std::string DescribeNearestPassing(const ByteMap& map, bool is_hex) {
  constexpr size_t kMaxQuotedBytes = 40;
  const std::string& passing = *map.nearest_passing;
  if (passing.size() < map.bytes.size()) return "passes without its last byte";
  if (!is_hex && passing.size() <= kMaxQuotedBytes)
    return "passes as " + WithHexEscapes(QuoteBytes(passing));
  std::vector<std::string> changes;
  bool changes_checksum = false;
  for (const MarkedSpan& marked : map.spans) {
    for (uint32_t at = marked.span.begin; at < marked.span.end; ++at) {
      if (passing[at] == map.bytes[at]) continue;
      changes_checksum |= marked.role == ByteRole::kChecksum;
      if (marked.role == ByteRole::kChecksum) continue;
      const ByteSpan place = {at, at + 1};
      const std::string byte = is_hex ? Format("{:02X}", static_cast<uint8_t>(passing[at]))
                                      : WithHexEscapes(QuoteBytes(passing.substr(at, 1)));
      changes.push_back(Format("{} at {}", byte, FormatSpans({&place, 1}, is_hex)));
    }
  }
  return Format("passes with {}{}", absl::StrJoin(changes, " and "),
                changes_checksum ? ", and checksums to match" : "");
}

}  // namespace

std::string_view NameOf(ByteRole role) { return TextOfRole(role).name; }

std::vector<std::string> FormatByteMap(const ByteMap& map,
                                       std::span<const std::string> checksums_in) {
  const bool is_hex = !IsReadable(map.bytes);
  std::vector<std::string> lines;
  if (map.spans.size() > 1 || map.spans[0].role > ByteRole::kExact) {
    AddMarks(map, is_hex, lines);
  } else if (map.spans[0].role == ByteRole::kExact) {
    lines.emplace_back("every byte must be as it is");
  }
  for (const std::string& name : checksums_in)
    lines.push_back(Format("{} holds a checksum of this value, and was changed to match", name));
  if (map.nearest_passing) lines.push_back(DescribeNearestPassing(map, is_hex));
  return lines;
}

}  // namespace confute::internal
