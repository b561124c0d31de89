#include "engine/stress/options.h"

#include <unistd.h>

#include <algorithm>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_join.h"
#include "engine/stress/words.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/flag_parser.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

// In the order of CompareBy.
constexpr std::string_view kModeNames[] = {"exact",      "lines",     "tokens",
                                           "case-blind", "unordered", "floats"};

CommandLine AsCommand(const FlagValue& value) {
  CommandLine words = SplitWords(value.text);
  if (words.empty() || words.front().empty()) value.Refuse("a command");
  return words;
}

FlagSetter StoreCommand(CommandLine& field) {
  return [&field](const FlagValue& value) { field = AsCommand(value); };
}

FlagSetter StoreFileOrCommand(ProgramSpec& field) {
  return [&field](const FlagValue& value) {
    const bool is_file = access(value.text.c_str(), F_OK) == 0;
    field = is_file ? ProgramSpec{value.text, {}} : ProgramSpec{"", AsCommand(value)};
  };
}

template <class Field>
FlagSetter StoreSeconds(Field& field, double min) {
  return [&field, min](const FlagValue& value) {
    field = value.Seconds(min, 86400, Format("a number of seconds from {:g} to 86400", min));
  };
}

FlagSetter StoreMebibytes(uint64_t& bytes, uint64_t min) {
  return [&bytes, min](const FlagValue& value) { bytes = value.Whole(min, 1 << 20) << 20; };
}

CompareBy AsCompareBy(const FlagValue& value) {
  const auto* name = absl::c_find(kModeNames, value.text);
  if (name == std::end(kModeNames))
    value.Refuse("one of " + absl::StrJoin(kModeNames, ", ", absl::StreamFormatter()));
  return static_cast<CompareBy>(name - kModeNames);
}

// Returns a parser that writes to `options`.
FlagParser StressFlagParser(StressOptions& options) {
  const FlagSetter num_tests = StoreWhole(options.num_tests, 1, 1'000'000'000'000);
  std::vector<FlagSpec> specs = {
      {"test-dir", "DIR", "where programs and results go (required)", StoreText(options.test_dir)},
      {"user-code", "FILE", "the solution to test: C++, C, Python, or an executable",
       StoreText(options.user.file)},
      {"user-command", "COMMAND", "or a command that runs it", StoreCommand(options.user.command)},
      {"correct-code", "FILE", "the reference; without one, only crashes and limits are looked for",
       StoreText(options.correct.file)},
      {"correct-command", "COMMAND", "or a command that runs it",
       StoreCommand(options.correct.command)},
      {"num-tests", "N", "stop after N tests (default: at a failure or Ctrl-C)", num_tests},
      {"num-tests-to-run", "N", "the same", num_tests},
      {"just-generate-tests", "", "only write input-1.txt to input-N.txt (default: one)",
       StoreTrue(options.only_generates)},
      {"seed", "N", "repeat an earlier run", StoreWhole(options.seed, 0, UINT64_MAX)},
      {"replay", "FILE", "run one test and shrink it: a saved .case, or any input",
       StoreText(options.replay)},
      {"jobs", "N", "tests to run at once (default: 1)", StoreWhole(options.jobs, 1, 64)},
      {"time-limit", "SECONDS", "for the solution (default: 2)",
       StoreSeconds(options.limits.time, 0.01)},
      {"memory-limit", "MIB", "for the solution, its stack included (default: 512)",
       StoreMebibytes(options.limits.memory_bytes, 8)},
      {"output-limit", "MIB", "for every program (default: 64)",
       StoreMebibytes(options.limits.output_bytes, 1)},
      {"correct-time-limit", "SECONDS", "for the other programs (default: 10 time limits)",
       StoreSeconds(options.correct_time_limit, 0.01)},
      {"max-compared", "BYTES", "spare the reference longer inputs, and check only limits on them",
       StoreWhole(options.max_compared_bytes, 0, UINT64_MAX)},
      {"compare", "MODE", "exact, lines, tokens (default), case-blind, unordered or floats",
       [&](const FlagValue& value) { options.compare_by = AsCompareBy(value); }},
      {"epsilon", "X", "compare floats, within this absolute or relative error (default: 1e-6)",
       [&](const FlagValue& value) {
         options.epsilon = value.Real(0, 1e9, "a number from 0 to 1e+09");
       }},
      {"checker", "PROGRAM", "a testlib checker, as a file or a command",
       StoreFileOrCommand(options.checker)},
      {"validator", "PROGRAM", "reads an input, and exits with 0 if it is valid",
       StoreFileOrCommand(options.validator)},
      {"compiler", "COMMAND", "for C and C++ (default: g++ or gcc, or else clang)",
       StoreCommand(options.compiler)},
      {"compiler-flags", "FLAGS", "added after -O2 and, for C++, -std=c++20",
       [&](const FlagValue& value) { options.compiler_flags = SplitWords(value.text); },
       /*may_be_empty=*/true},
      {"shrink-time", "SECONDS", "the most to spend on shrinking (default: 20)",
       StoreSeconds(options.shrink_time, 0)},
      {"json", "FILE", "also write the report as JSON", StoreText(options.json)},
      {"help", "", "print this text", StoreTrue(options.wants_help)},
  };
  return {FlagSyntax::kLenient, std::move(specs)};
}

[[noreturn]] void RefuseUnknownWord(const FlagParser& parser, std::string_view word) {
  word = word.substr(0, word.find('='));
  if (!word.starts_with('-'))
    throw Error(Format("\"{}\" follows no flag; put quotes around a value with spaces", word));
  const FlagSpec* const meant = parser.FindSimilar(parser.NameIn(word));
  if (meant == nullptr) throw Error(Format("unknown flag {}; see --help", word));
  throw Error(Format("unknown flag {}; did you mean --{}?", word, meant->name));
}

void RefuseContradictions(const StressOptions& options) {
  const auto refuse_if = [](bool is_wrong, const char* message) {
    if (is_wrong) throw Error(message);
  };
  const auto is_given_twice = [](const ProgramSpec& spec) {
    return !spec.file.empty() && !spec.command.empty();
  };
  refuse_if(options.test_dir.empty(), "name a folder for the results with --test-dir; see --help");
  refuse_if(!options.only_generates && !options.user.is_given(),
            "name the solution with --user-code or --user-command, or use --just-generate-tests");
  refuse_if(is_given_twice(options.user), "use either --user-code or --user-command");
  refuse_if(is_given_twice(options.correct), "use either --correct-code or --correct-command");
  refuse_if(options.only_generates && !options.replay.empty(),
            "use either --just-generate-tests or --replay");
  refuse_if(options.checker.is_given() && (options.compare_by || options.epsilon),
            "a --checker takes the place of --compare and --epsilon");
  refuse_if(options.epsilon && options.comparison().by != CompareBy::kFloats,
            "--epsilon goes only with --compare floats");
  for (const std::string& file : {options.user.file, options.correct.file, options.checker.file,
                                  options.validator.file, options.replay}) {
    refuse_if(IsSameFile(file, options.json), "--json names a file that this run reads");
  }
}

}  // namespace

CompareOptions StressOptions::comparison() const {
  return {.by = compare_by.value_or(epsilon ? CompareBy::kFloats : CompareBy::kTokens),
          .epsilon = epsilon.value_or(CompareOptions().epsilon)};
}

ProcessLimits StressOptions::lenient_limits() const {
  return {.time = correct_time_limit.value_or(10 * limits.time),
          .memory_bytes = std::max(limits.memory_bytes, uint64_t{2} << 30),
          .output_bytes = limits.output_bytes};
}

StressOptions ParseStressOptions(std::span<const std::string_view> arguments) {
  StressOptions options;
  const FlagParser parser = StressFlagParser(options);
  while (!arguments.empty()) {
    if (!parser.Take(arguments)) RefuseUnknownWord(parser, arguments.front());
  }
  if (!options.wants_help) RefuseContradictions(options);
  return options;
}

std::string StressHelp(std::string_view program) {
  StressOptions unused;
  return Format(
      "Usage: {0} --test-dir DIR --user-code FILE --correct-code FILE [FLAG...]\n"
      "       {0} --test-dir DIR --just-generate-tests [--num-tests N]\n\n"
      "Runs both programs on generated inputs, and shrinks the first on which they differ.\n\n{1}\n"
      "A value may also follow an equals sign. Commands run without a shell.\n"
      "Exits with 0 if all tests pass, 1 for a counterexample, and 2 for a set-up error.\n",
      program, StressFlagParser(unused).Help(29));
}

}  // namespace confute::internal
