#include "engine/report/escape.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "engine/support/format.h"
#include "engine/support/limits.h"

namespace confute::internal {
namespace {

bool IsControl(char c) { return absl::ascii_iscntrl(static_cast<unsigned char>(c)); }

}  // namespace

std::string ForTerminal(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (IsControl(c) && c != '\n' && c != '\t') {
      escaped += Format("\\{:03o}", static_cast<int>(c));
    } else {
      escaped += c;
    }
  }
  return escaped;
}

std::string ForShell(std::string_view word) {
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(static_cast<unsigned char>(c)) ||
           std::string_view("_-+=/.,:@%").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return std::string(word);
  if (std::none_of(word.begin(), word.end(), IsControl)) {
    return "'" + absl::StrReplaceAll(std::string(word), {{"'", "'\\''"}}) + "'";
  }
  const std::string quoted =
      absl::StrReplaceAll(std::string(word), {{"\\", "\\\\"}, {"'", "\\'"}, {"\n", "\\n"}});
  return "$'" + ForTerminal(quoted) + "'";
}

std::string Abridged(std::string_view text) {
  if (text.size() <= kMaxPrintedBytes) return std::string(text);
  constexpr size_t kKept = kMaxPrintedBytes / 2;
  return Format("{} /* {} more bytes */ {}", text.substr(0, kKept), text.size() - 2 * kKept,
                text.substr(text.size() - kKept));
}

}  // namespace confute::internal
