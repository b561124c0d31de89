// Parses a fuzzer's command line. Confute's flags have two dashes. All other arguments are
// libFuzzer's, though Confute reads some of them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/support/clock.h"

namespace confute::internal {

// libFuzzer leaves the arguments after this one to the code under test.
inline constexpr std::string_view kLastFlag = "-ignore_remaining_args=1";

enum class Mode {
  kFuzz,
  kHunt,
  kCheck,
  kExhaust,
  kShrink,
  kTriage,
  kExport,
  kImport,
  kReduce,
  kCoverage,
  kShow,
  kSample,
  kList,
  kHelp,
  kAnswer,
  kPrintValues
};

struct Flags {
  std::string program;
  Mode mode = Mode::kFuzz;
  std::string_view mode_flag;  // The name of the flag that set `mode`.
  std::string input_file;
  uint64_t sample_count = 0;
  uint64_t check_count = 0;
  std::string property;
  std::optional<std::string> out;
  std::optional<std::string> json;
  std::optional<std::string> html;
  std::optional<std::string> sarif;
  std::optional<std::string> pbt_stats;
  std::optional<Duration> shrink_time;
  std::optional<unsigned> jobs;
  std::optional<std::string> against;
  std::vector<std::string> samples;
  std::optional<std::string> grammar;
  std::string grammar_start;
  std::optional<double> off_grammar;
  bool keep_going = false;
  bool stats = false;
  bool wants_all_help = false;
  std::vector<std::string> disabled_mutations;
  std::optional<int> job_memory;  // In a job of a campaign, the descriptor of what it shares.

  // The arguments that are not Confute's, in order.
  std::vector<std::string> engine_arguments;

  // The value of libFuzzer's -name=value.
  std::optional<std::string> EngineFlag(std::string_view name) const;
  // Throws Error if it is not a whole number.
  std::optional<int64_t> EngineNumber(std::string_view name) const;
  // The same for a number of seconds. Returns nothing if it is absent, or asks for no limit.
  std::optional<Duration> EngineTimeLimit(std::string_view name) const;
  // libFuzzer's corpus folders, or the files that it is to run.
  std::vector<std::string> Paths() const;
  bool NamesFiles() const;
  bool TakesCorpus() const;
  // The files that the reports go to, each after the name of its flag.
  std::vector<std::pair<std::string_view, std::string>> ReportFiles() const;
  // The flags that give a harness its grammar, for another process of this program.
  std::vector<std::string> GrammarFlags() const;
};

// Throws Error for a bad value, for two modes at once, and for a near miss of one of our flags.
// Other unknown flags are left for the code under test.
Flags ParseFlags(std::span<const char* const> arguments);

unsigned UsableCores();

std::string HelpText(std::string_view program, bool lists_all);

}  // namespace confute::internal
