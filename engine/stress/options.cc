#include "engine/stress/options.h"

#include <unistd.h>

#include <algorithm>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "engine/stress/words.h"
#include "engine/support/error.h"
#include "engine/support/escape.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/spelling.h"

namespace confute::internal {
namespace {

// In the order of CompareBy.
constexpr std::string_view kModeNames[] = {"exact",      "lines",     "tokens",
                                           "case-blind", "unordered", "floats"};

// A flag's value, in each of the forms that one can take.
struct Given {
  std::string_view flag;
  std::string text;

  [[noreturn]] void Refuse(std::string_view wanted) const {
    throw Error(Format("--{} needs {}, not \"{}\"", flag, wanted, text));
  }

  uint64_t Whole(uint64_t lo, uint64_t hi) const {
    uint64_t number = 0;
    if (!absl::SimpleAtoi(text, &number) || number < lo || number > hi)
      Refuse(Format("a whole number from {} to {}", lo, hi));
    return number;
  }

  double Real(double lo, double hi, std::string_view noun) const {
    double number = 0;
    if (!absl::SimpleAtod(text, &number) || !(number >= lo && number <= hi))
      Refuse(Format("{} from {:g} to {:g}", noun, lo, hi));
    return number;
  }

  Duration Seconds(double least) const {
    return std::chrono::round<Duration>(
        std::chrono::duration<double>(Real(least, 86400, "a number of seconds")));
  }

  uint64_t Mebibytes(uint64_t least) const { return Whole(least, 1 << 20) << 20; }

  CommandLine Words() const {
    CommandLine words = SplitWords(text);
    if (words.empty() || words.front().empty()) Refuse("a command");
    return words;
  }

  ProgramSpec FileOrCommand() const {
    return access(text.c_str(), F_OK) == 0 ? ProgramSpec{text, {}} : ProgramSpec{"", Words()};
  }

  CompareBy Mode() const {
    const auto* name = std::find(std::begin(kModeNames), std::end(kModeNames), text);
    if (name == std::end(kModeNames))
      Refuse("one of " + absl::StrJoin(kModeNames, ", ", absl::StreamFormatter()));
    return static_cast<CompareBy>(name - kModeNames);
  }
};

struct StressFlag {
  std::string_view name;
  std::string_view placeholder;  // Empty for a flag that takes no value.
  std::string_view help;         // Empty for another name of the flag before it.
  void (*set)(StressOptions& options, const Given& given);
};

void SetNumTests(StressOptions& options, const Given& given) {
  options.num_tests = given.Whole(1, 1'000'000'000'000);
}

#define CONFUTE_SETS(field, value) \
  [](StressOptions& options, [[maybe_unused]] const Given& given) { options.field = value; }

constexpr StressFlag kStressFlags[] = {
    {"test-dir", "DIR", "where programs and results go (required)",
     CONFUTE_SETS(test_dir, given.text)},
    {"user-code", "FILE", "the solution to test: C++, C, Python, or an executable",
     CONFUTE_SETS(user.file, given.text)},
    {"user-command", "COMMAND", "or a command that runs it",
     CONFUTE_SETS(user.command, given.Words())},
    {"correct-code", "FILE", "the reference; without one, only crashes and limits are looked for",
     CONFUTE_SETS(correct.file, given.text)},
    {"correct-command", "COMMAND", "or a command that runs it",
     CONFUTE_SETS(correct.command, given.Words())},
    {"num-tests", "N", "stop after N tests (default: at a failure or Ctrl-C)", SetNumTests},
    {"num-tests-to-run", "N", "", SetNumTests},
    {"just-generate-tests", "", "only write input-1.txt to input-N.txt (default: one)",
     CONFUTE_SETS(only_generates, true)},
    {"seed", "N", "repeat an earlier run", CONFUTE_SETS(seed, given.Whole(0, UINT64_MAX))},
    {"replay", "FILE", "run one test: a saved .case, which shrinks, or any input",
     CONFUTE_SETS(replay, given.text)},
    {"jobs", "N", "tests to run at once (default: 1)",
     CONFUTE_SETS(jobs, static_cast<unsigned>(given.Whole(1, 64)))},
    {"time-limit", "SECONDS", "for the solution (default: 2)",
     CONFUTE_SETS(limits.time, given.Seconds(0.01))},
    {"memory-limit", "MIB", "for the solution, its stack included (default: 512)",
     CONFUTE_SETS(limits.memory_bytes, given.Mebibytes(8))},
    {"output-limit", "MIB", "for every program (default: 64)",
     CONFUTE_SETS(limits.output_bytes, given.Mebibytes(1))},
    {"correct-time-limit", "SECONDS", "for the other programs (default: 10 time limits)",
     CONFUTE_SETS(correct_time_limit, given.Seconds(0.01))},
    {"max-compared", "BYTES", "spare the reference longer inputs, and check only limits on them",
     CONFUTE_SETS(max_compared_bytes, given.Whole(0, UINT64_MAX))},
    {"compare", "MODE", "exact, lines, tokens (default), case-blind, unordered or floats",
     CONFUTE_SETS(compare_by, given.Mode())},
    {"epsilon", "X", "compare floats, within this absolute or relative error (default: 1e-6)",
     CONFUTE_SETS(epsilon, given.Real(0, 1e9, "a number"))},
    {"checker", "PROGRAM", "a testlib checker, as a file or a command",
     CONFUTE_SETS(checker, given.FileOrCommand())},
    {"validator", "PROGRAM", "reads an input, and exits with 0 if it is valid",
     CONFUTE_SETS(validator, given.FileOrCommand())},
    {"compiler", "COMMAND", "for C and C++ (default: g++ or gcc, or else clang)",
     CONFUTE_SETS(compiler, given.Words())},
    {"compiler-flags", "FLAGS", "added after -O2 and, for C++, -std=c++20",
     CONFUTE_SETS(compiler_flags, SplitWords(given.text))},
    {"shrink-time", "SECONDS", "the most to spend on shrinking (default: 20)",
     CONFUTE_SETS(shrink_time, given.Seconds(0))},
    {"json", "FILE", "also write the report as JSON", CONFUTE_SETS(json, given.text)},
    {"help", "", "print this text", CONFUTE_SETS(wants_help, true)},
};

#undef CONFUTE_SETS

std::string FlagNameIn(std::string_view word) {
  if (word == "-h") return "help";
  // Properties' own flags are spelt with underscores.
  return absl::StrReplaceAll(std::string(word.substr(word.starts_with("--") ? 2 : 1)),
                             {{"_", "-"}});
}

bool IsStressFlag(std::string_view argument) {
  const std::string name = FlagNameIn(argument.substr(0, argument.find('=')));
  return std::any_of(std::begin(kStressFlags), std::end(kStressFlags),
                     [&](const StressFlag& flag) { return flag.name == name; });
}

const StressFlag& FindStressFlag(std::string_view word) {
  if (!word.starts_with('-'))
    throw Error(Format("\"{}\" follows no flag; put quotes around a value with spaces", word));
  const std::string name = FlagNameIn(word);
  std::vector<std::string_view> names;
  for (const StressFlag& flag : kStressFlags) {
    if (flag.name == name) return flag;
    names.push_back(flag.name);
  }
  const std::string_view nearest = NearestName(name, names);
  if (nearest.empty()) throw Error(Format("unknown flag {}; see --help", word));
  throw Error(Format("unknown flag {}; did you mean --{}?", word, nearest));
}

void RefuseContradictions(const StressOptions& options) {
  const auto refuse_if = [](bool is_wrong, const char* message) {
    if (is_wrong) throw Error(message);
  };
  const auto is_twofold = [](const ProgramSpec& spec) {
    return !spec.file.empty() && !spec.command.empty();
  };
  refuse_if(options.test_dir.empty(), "name a folder for the results with --test-dir; see --help");
  refuse_if(!options.only_generates && !options.user.is_given(),
            "name the solution with --user-code or --user-command, or use --just-generate-tests");
  refuse_if(is_twofold(options.user), "use either --user-code or --user-command");
  refuse_if(is_twofold(options.correct), "use either --correct-code or --correct-command");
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
  for (size_t i = 0; i < arguments.size(); ++i) {
    const size_t equals = arguments[i].find('=');
    const StressFlag& flag = FindStressFlag(arguments[i].substr(0, equals));
    Given given = {flag.name, ""};
    if (equals != std::string_view::npos) {
      if (flag.placeholder.empty()) throw Error(Format("--{} takes no value", flag.name));
      given.text = arguments[i].substr(equals + 1);
    } else if (!flag.placeholder.empty() && i + 1 < arguments.size() &&
               !arguments[i + 1].starts_with("--")) {
      given.text = arguments[++i];
    } else if (flag.placeholder == "FLAGS" && i + 1 < arguments.size() &&
               !IsStressFlag(arguments[i + 1])) {
      throw Error(Format("a value that starts with -- needs an equals sign: --{}={}", flag.name,
                         ForShell(arguments[i + 1])));
    }
    if (!flag.placeholder.empty() && given.text.empty() && flag.placeholder != "FLAGS")
      throw Error(Format("--{0} needs a value: --{0} {1}", flag.name, flag.placeholder));
    flag.set(options, given);
  }
  if (!options.wants_help) RefuseContradictions(options);
  return options;
}

std::string StressHelp(std::string_view program) {
  std::string text = Format(
      "Usage: {0} --test-dir DIR --user-code FILE --correct-code FILE [FLAG...]\n"
      "       {0} --test-dir DIR --just-generate-tests [--num-tests N]\n\n"
      "Runs both programs on generated inputs, and shrinks the first on which they differ.\n\n",
      program);
  for (const StressFlag& flag : kStressFlags) {
    text += Format("  {:<30}{}\n", Format("--{} {}", flag.name, flag.placeholder),
                   flag.help.empty() ? "the same" : flag.help);
  }
  return text +
         "\nA value may also follow an equals sign. Commands run without a shell.\n"
         "Exits with 0 if all tests pass, 1 for a counterexample, and 2 for a set-up error.\n";
}

}  // namespace confute::internal
