#include "engine/threads/suppressions.h"

#include <confute/internal/scheduler.h>

#include <cstdlib>
#include <filesystem>
#include <map>
#include <mutex>
#include <span>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/failure/sanitizer_options.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/utf8.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
[[gnu::weak]] const char* __tsan_default_options();
[[gnu::weak]] const char* __tsan_default_suppressions();
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace confute::internal {
namespace {

struct IgnoredRaces {
  bool are_all_ignored = false;
  std::vector<Suppression> suppressions;
  std::map<uintptr_t, bool> is_variable_suppressed;
  std::mutex mutex;
  std::map<uintptr_t, uintptr_t> benign_ranges;  // They do not overlap.
};

IgnoredRaces& Ignored() {
  static auto* const ignored = new IgnoredRaces;
  return *ignored;
}

bool IsNameSuppressed(std::string_view name, bool is_top_frame) {
  return absl::c_any_of(Ignored().suppressions, [&](const Suppression& suppression) {
    return (is_top_frame || !suppression.is_for_top_frame) && suppression.Matches(name);
  });
}

bool IsStackSuppressed(const RawStack& stack) {
  bool is_top = true;
  for (const uintptr_t address : std::span(stack.addresses, stack.size)) {
    for (const Frame& frame : Symbolize(address)) {
      for (const std::string* name : {&frame.function, &frame.file, &frame.module}) {
        if (IsNameSuppressed(*name, is_top)) return true;
      }
      is_top = false;
    }
  }
  return false;
}

}  // namespace

bool Suppression::Matches(std::string_view name) const {
  if (name.empty()) return false;
  const std::string marked = Format("^{}$", name);
  size_t at = 0;
  for (const absl::string_view part : absl::StrSplit(pattern, '*')) {
    if ((at = marked.find(part.data(), at, part.size())) == marked.npos) return false;
    at += part.size();
  }
  return true;
}

std::vector<Suppression> ParseSuppressions(std::string_view text, std::string_view file) {
  constexpr std::string_view kOtherTypes[] = {"mutex", "thread", "signal", "deadlock",
                                              "called_from_lib"};
  if (text.find('\0') != text.npos)
    throw Error(Format("{} holds a zero byte; save it as UTF-8", file));
  text = WithoutByteOrderMark(text);
  std::vector<Suppression> suppressions;
  const bool has_line_feeds = text.find('\n') != text.npos;
  int number = 0;
  for (absl::string_view line :
       absl::StrSplit(absl::string_view(text.data(), text.size()), has_line_feeds ? '\n' : '\r')) {
    ++number;
    line = absl::StripAsciiWhitespace(line);
    if (line.empty() || line.front() == '#') continue;
    const size_t colon = std::min(line.find(':'), line.size());
    const std::string type =
        absl::AsciiStrToLower(absl::StripAsciiWhitespace(line.substr(0, colon)));
    const std::string pattern(absl::StripAsciiWhitespace(absl::ClippedSubstr(line, colon + 1)));
    const bool is_race = type == "race" || type == "race_top";
    if (pattern.empty() || (!is_race && !absl::c_linear_search(kOtherTypes, type)))
      throw Error(Format("{}:{}: expected a suppression such as race:NAME", file, number));
    if (is_race) suppressions.push_back({pattern, type == "race_top"});
  }
  return suppressions;
}

void LoadSuppressions() {
  const char* const given = std::getenv("TSAN_OPTIONS");
  const std::string options =
      Format("{} {}", __tsan_default_options != nullptr ? __tsan_default_options() : "",
             given != nullptr ? given : "");
  const std::string reports = SanitizerOption(options, "report_bugs").value_or("1");
  IgnoredRaces& ignored = Ignored();
  ignored.are_all_ignored = reports == "0" || reports == "false" || reports == "no";
  if (__tsan_default_suppressions != nullptr) {
    ignored.suppressions =
        ParseSuppressions(__tsan_default_suppressions(), "__tsan_default_suppressions");
  }
  std::string file = SanitizerOption(options, "suppressions").value_or("");
  if (file.empty()) return;
  // ThreadSanitizer looks beside the program too.
  std::error_code error;
  const std::string beside =
      std::filesystem::read_symlink("/proc/self/exe", error).parent_path() / file;
  if (!IsRegularFile(file) && IsRegularFile(beside)) file = beside;
  absl::c_move(ParseSuppressions(ReadFile(file), file), std::back_inserter(ignored.suppressions));
}

bool AreStacksSuppressed(const RawStack& first, const RawStack& second) {
  if (Ignored().are_all_ignored) return true;
  return !Ignored().suppressions.empty() && (IsStackSuppressed(first) || IsStackSuppressed(second));
}

bool IsVariableSuppressed(uintptr_t address) {
  if (Ignored().suppressions.empty()) return false;
  const auto [entry, is_new] = Ignored().is_variable_suppressed.try_emplace(address);
  if (is_new) entry->second = IsNameSuppressed(VariableName(address), /*is_top_frame=*/false);
  return entry->second;
}

void NoteBenignRace(uintptr_t address, size_t size) {
  const Step unscheduled;
  const std::lock_guard lock(Ignored().mutex);
  std::map<uintptr_t, uintptr_t>& ranges = Ignored().benign_ranges;
  uintptr_t end = address + size;
  for (auto next = ranges.upper_bound(end);
       next != ranges.begin() && std::prev(next)->second >= address;) {
    const auto merged = ranges.extract(std::prev(next));
    address = std::min(address, merged.key());
    end = std::max(end, merged.mapped());
  }
  ranges[address] = end;
}

bool IsRaceBenign(uintptr_t address) {
  const std::lock_guard lock(Ignored().mutex);
  const std::map<uintptr_t, uintptr_t>& ranges = Ignored().benign_ranges;
  const auto next = ranges.upper_bound(address);
  return next != ranges.begin() && std::prev(next)->second > address;
}

}  // namespace confute::internal
