#include "engine/stress/compare/excerpt.h"

#include <algorithm>

#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr size_t kFirstLinesShown = 15;
constexpr size_t kLastLinesShown = 5;

}  // namespace

std::string ShortenLine(std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  if (line.size() <= kLongestLineShown) return std::string(line);
  // Cuts between tokens if there are any, and never within a character.
  const auto cut_near = [&](size_t at) {
    if (const size_t space = line.rfind(' ', at); space != line.npos && at - space < 20)
      return space;
    while (at > 0 && (line[at] & 0xC0) == 0x80) --at;
    return at;
  };
  const size_t head = cut_near(60);
  const size_t tail = cut_near(line.size() - 20);
  return Format("{} [{} more bytes]{}", line.substr(0, head), tail - head, line.substr(tail));
}

std::string Excerpt(std::string_view title, std::string_view text) {
  if (text.empty()) return Format("{}: empty\n", title);
  if (text.ends_with('\n')) text.remove_suffix(1);
  const size_t count = 1 + static_cast<size_t>(std::count(text.begin(), text.end(), '\n'));
  const size_t left_out = count - std::min(count, kFirstLinesShown + kLastLinesShown);
  std::string excerpt = Format("{}:\n", title);
  for (size_t i = 0, start = 0; i < count; ++i) {
    const size_t end = std::min(text.find('\n', start), text.size());
    if (i < kFirstLinesShown || i >= kFirstLinesShown + left_out) {
      excerpt += Format("    {}\n", ShortenLine(text.substr(start, end - start)));
    } else if (i == kFirstLinesShown) {
      excerpt += Format("    [{}]\n", Count(left_out, "more line"));
    }
    start = end + 1;
  }
  return excerpt;
}

}  // namespace confute::internal
