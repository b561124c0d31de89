#include "engine/flags/test_flags.h"

#include <cerrno>
#include <cstdlib>
#include <map>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

// No variable stands for --check or --exhaust: -runs gives the count, and few properties of a
// suite can be enumerated.
constexpr std::string_view kTestSettings[] = {
    "-seed",         "-runs",         "-max_total_time",  "-timeout",
    "-rss_limit_mb", "-detect_leaks", "-malloc_limit_mb", "--shrink_time",
    "--jobs",        "--out"};

// These are refused, since a test that ignored them would seem to have done what they ask.
constexpr std::string_view kFuzzerOnlyFlags[] = {"--hunt", "--shrink",   "--show",   "--triage",
                                                 "--json", "--property", "--samples"};

std::string VariableFor(std::string_view flag) {
  return "CONFUTE_" + absl::AsciiStrToUpper(std::string(flag.substr(flag.find_first_not_of('-'))));
}

void CheckSetting(std::string_view flag, const std::string& word) {
  const char* const words[] = {"", word.c_str()};
  const Flags flags = ParseFlags(words);
  if (!flag.starts_with("--")) flags.EngineNumber(flag.substr(1));
}

}  // namespace

Flags ParseTestFlags(std::span<const std::string> arguments) {
  std::map<std::string_view, std::string> chosen;
  for (const std::string& word : arguments) {
    const std::string_view flag = std::string_view(word).substr(0, word.find('='));
    if (absl::c_linear_search(kFuzzerOnlyFlags, flag)) {
      throw Error(
          Format("a unit test does not take {}; a fuzzer does, which confute_add_fuzzer builds "
                 "from the same file{}",
                 flag,
                 flag == "--property" ? ". Here, use the framework's filter, such as --gtest_filter"
                                      : ""));
    }
    const bool is_setting = absl::c_linear_search(kTestSettings, flag);
    if (is_setting || flag == "--check" || flag == "--exhaust") chosen[flag] = word;
  }
  for (const std::string_view flag : kTestSettings) {
    const char* value = std::getenv(VariableFor(flag).c_str());
    const bool is_overridden =
        chosen.contains(flag) || (flag == "-runs" && chosen.contains("--check"));
    if (value == nullptr || *value == '\0' || is_overridden) continue;
    try {
      CheckSetting(flag, chosen[flag] = Format("{}={}", flag, value));
    } catch (const Error& error) {
      throw Error(Format("{} is wrong: {}", VariableFor(flag), error.what()));
    }
  }
  std::vector<const char*> words = {program_invocation_name};
  for (const auto& [flag, word] : chosen) words.push_back(word.c_str());
  return ParseFlags(words);
}

std::vector<std::string> ProgramArguments() {
  return absl::StrSplit(ReadFile("/proc/self/cmdline"), '\0', absl::SkipEmpty());
}

}  // namespace confute::internal
