#include "engine/support/escape.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

bool IsControl(char c) { return absl::ascii_iscntrl(static_cast<unsigned char>(c)); }

}  // namespace

std::string ForTerminal(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (IsControl(c) && c != '\n' && c != '\t') {
      escaped += Format("\\x{:02x}", static_cast<int>(c));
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

}  // namespace confute::internal
