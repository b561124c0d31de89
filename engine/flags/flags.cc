#include "engine/flags/flags.h"

#include <sys/stat.h>

#include <algorithm>
#include <cmath>

#include "absl/algorithm/container.h"
#include "absl/strings/numbers.h"
#include "engine/support/error.h"
#include "engine/support/escape.h"
#include "engine/support/format.h"
#include "engine/support/spelling.h"

namespace confute::internal {
namespace {

constexpr uint64_t kMaxSamples = 1'000'000;
constexpr uint64_t kMaxChecks = 1'000'000'000'000;
constexpr uint64_t kMaxJobs = 256;
constexpr double kMaxSeconds = 1e7;

// What follows this is for the code under test.
constexpr std::string_view kLastFlag = "-ignore_remaining_args=1";

struct Argument {
  std::string_view name;
  std::string value;
};

uint64_t ParseCount(const Argument& argument, uint64_t max) {
  uint64_t count = 0;
  if (!absl::SimpleAtoi(argument.value, &count) || count < 1 || count > max) {
    throw Error(Format("--{} needs a whole number from 1 to {}, not \"{}\"", argument.name, max,
                       argument.value));
  }
  return count;
}

Duration ParseSeconds(const Argument& argument) {
  double seconds = 0;
  if (!absl::SimpleAtod(argument.value, &seconds) || std::isnan(seconds) || seconds < 0 ||
      seconds > kMaxSeconds) {
    throw Error(
        Format("--{} needs a number of seconds, not \"{}\"", argument.name, argument.value));
  }
  return std::chrono::duration_cast<Duration>(std::chrono::duration<double>(seconds));
}

void SetInputFile(Flags& flags, const Argument& argument) { flags.input_file = argument.value; }

struct FlagSpec {
  std::string_view name;
  std::string_view placeholder;  // Empty for a flag that takes no value.
  std::string_view help;         // Empty for a flag that only we pass.
  std::optional<Mode> mode;
  void (*set)(Flags& flags, const Argument& argument) = nullptr;
};

constexpr FlagSpec kFlagSpecs[] = {
    {"hunt", "", "fuzz until a failure, then shrink and explain it", Mode::kHunt},
    {"check", "N", "try N random cases without coverage; shrink and explain a failure",
     Mode::kCheck,
     [](Flags& flags, const Argument& argument) {
       flags.check_count = ParseCount(argument, kMaxChecks);
     }},
    {"exhaust", "", "try every case, simplest first, within -runs and -max_total_time",
     Mode::kExhaust},
    {"shrink", "FILE", "shrink and explain a failing input", Mode::kShrink, SetInputFile},
    {"triage", "DIR", "group, shrink and explain a folder of inputs", Mode::kTriage, SetInputFile},
    {"export", "PATH", "write inputs as labelled text, under --out", Mode::kExport, SetInputFile},
    {"import", "PATH", "turn such text into inputs for this program, under --out", Mode::kImport,
     SetInputFile},
    {"reduce", "DIR", "write fewer and simpler inputs with the same coverage to --out",
     Mode::kReduce, SetInputFile},
    {"show", "FILE", "print an input's values", Mode::kShow, SetInputFile},
    {"sample", "N", "print N generated cases", Mode::kSample,
     [](Flags& flags, const Argument& argument) {
       flags.sample_count = ParseCount(argument, kMaxSamples);
     }},
    {"list", "", "list the properties in this program", Mode::kList},
    {"help", "", "print this text; -help=1 prints libFuzzer's", Mode::kHelp},
    {"property", "NAME", "choose one of several properties", std::nullopt,
     [](Flags& flags, const Argument& argument) { flags.property = argument.value; }},
    {"out", "DIR", "where crash files and shrunk files go (default: here)", std::nullopt,
     [](Flags& flags, const Argument& argument) { flags.out = argument.value; }},
    {"json", "FILE", "also write the report as JSON", std::nullopt,
     [](Flags& flags, const Argument& argument) { flags.json = argument.value; }},
    {"keep_going", "", "with --hunt: go on past failures until the time is up", std::nullopt,
     [](Flags& flags, const Argument& /*argument*/) { flags.keep_going = true; }},
    {"against", "PROGRAM", "with --triage: say which bugs this other build fixes", std::nullopt,
     [](Flags& flags, const Argument& argument) { flags.against = argument.value; }},
    {"html", "FILE", "where a triage's page goes (default: triage.html under --out)", std::nullopt,
     [](Flags& flags, const Argument& argument) { flags.html = argument.value; }},
    {"shrink_time", "SECONDS", "search this long for a simpler case (default: until it stalls)",
     std::nullopt,
     [](Flags& flags, const Argument& argument) { flags.shrink_time = ParseSeconds(argument); }},
    {"jobs", "N", "processes for that search (default: 1) or a triage (default: all cores)",
     std::nullopt,
     [](Flags& flags, const Argument& argument) {
       flags.jobs = static_cast<unsigned>(ParseCount(argument, kMaxJobs));
     }},
    {"stats", "", "when fuzzing ends, print labels, rejections and what each mutation found",
     std::nullopt, [](Flags& flags, const Argument& /*argument*/) { flags.stats = true; }},
    {"confute_without", "MUTATION", "", std::nullopt,
     [](Flags& flags, const Argument& argument) {
       flags.disabled_mutations.push_back(argument.value);
     }},
    {"confute_answer", "", "", Mode::kAnswer},
    {"confute_print_values", "FD", "", Mode::kPrintValues, SetInputFile},
};

// libFuzzer ignores these with two dashes, which is never what was meant.
constexpr std::string_view kCommonEngineFlags[] = {"seed",           "runs",    "max_len",
                                                   "max_total_time", "timeout", "rss_limit_mb",
                                                   "dict",           "fork",    "artifact_prefix"};

std::string Usage(const FlagSpec& spec) {
  return Format("--{}{}{}", spec.name, spec.placeholder.empty() ? "" : "=", spec.placeholder);
}

const FlagSpec* FindSpec(std::string_view name) {
  const auto* spec = std::find_if(std::begin(kFlagSpecs), std::end(kFlagSpecs),
                                  [&](const FlagSpec& known) { return known.name == name; });
  return spec == std::end(kFlagSpecs) ? nullptr : spec;
}

void RefuseNearMiss(std::string_view word, std::string_view name) {
  const auto refuse = [&](std::string_view meant) {
    throw Error(Format("unknown flag {}; did you mean {}?", word, meant));
  };
  if (!word.starts_with("--")) {
    // libFuzzer has flags of these names too.
    const bool is_engines = word.starts_with("-jobs=") || word == "-help=1" || word == "-help=0" ||
                            word == "-shrink=1" || word == "-shrink=0";
    if (const FlagSpec* spec = FindSpec(name); spec != nullptr && !is_engines) refuse(Usage(*spec));
    return;
  }
  for (const std::string_view engine_flag : kCommonEngineFlags) {
    if (name == engine_flag) refuse(Format("{}, which is libFuzzer's", word.substr(1)));
  }
  std::vector<std::string_view> names;
  for (const FlagSpec& spec : kFlagSpecs) names.push_back(spec.name);
  if (const std::string_view meant = NearestName(name, names); !meant.empty())
    refuse(Usage(*FindSpec(meant)));
}

}  // namespace

std::optional<std::string> Flags::EngineFlag(std::string_view name) const {
  const std::string prefix = Format("-{}=", name);
  std::optional<std::string> value;
  for (const std::string& argument : engine_arguments) {
    if (argument == kLastFlag) break;
    if (argument.starts_with(prefix)) value = argument.substr(prefix.size());
  }
  return value;
}

std::optional<int64_t> Flags::EngineNumber(std::string_view name) const {
  const std::optional<std::string> text = EngineFlag(name);
  if (!text) return std::nullopt;
  int64_t number = 0;
  if (!absl::SimpleAtoi(*text, &number)) {
    throw Error(Format("-{} needs a whole number, not \"{}\"", name, *text));
  }
  return number;
}

std::vector<std::string> Flags::Paths() const {
  std::vector<std::string> paths;
  for (const std::string& argument : engine_arguments) {
    if (argument == kLastFlag) break;
    if (!argument.starts_with('-')) paths.push_back(argument);
  }
  return paths;
}

bool Flags::NamesFiles() const {
  return absl::c_any_of(Paths(), [](const std::string& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
  });
}

Flags ParseFlags(std::span<const char* const> arguments) {
  Flags flags;
  flags.program = arguments.empty() ? "" : arguments.front();
  const FlagSpec* mode_spec = nullptr;
  bool is_past_last_flag = false;
  for (const std::string_view word : arguments.subspan(arguments.empty() ? 0 : 1)) {
    if (is_past_last_flag) {
      flags.engine_arguments.emplace_back(word);
      continue;
    }
    is_past_last_flag = word == kLastFlag;
    const size_t dashes = std::min(word.find_first_not_of('-'), word.size());
    const size_t equals = std::min(word.find('='), word.size());
    const std::string_view name = word.substr(dashes, equals - dashes);
    const FlagSpec* spec = dashes == 2 ? FindSpec(name) : word == "-h" ? FindSpec("help") : nullptr;
    if (spec == nullptr) {
      if (dashes > 0) RefuseNearMiss(word, name);
      flags.engine_arguments.emplace_back(word);
      continue;
    }
    const std::string_view value = word.substr(std::min(equals + 1, word.size()));
    if (spec->placeholder.empty() && equals != word.size())
      throw Error(Format("--{} takes no value", name));
    if (!spec->placeholder.empty() && value.empty()) {
      throw Error(Format("--{} needs a value, written as {}", name, Usage(*spec)));
    }
    if (spec->mode == Mode::kHelp) {
      flags.mode = Mode::kHelp;
      break;
    }
    if (spec->mode && mode_spec != nullptr && (mode_spec != spec || spec->set != nullptr)) {
      throw Error(mode_spec == spec
                      ? Format("--{} can be given only once", name)
                      : Format("--{} and --{} cannot be used together", mode_spec->name, name));
    }
    if (spec->mode) {
      mode_spec = spec;
      flags.mode = *spec->mode;
    }
    if (spec->set != nullptr) spec->set(flags, {spec->name, std::string(value)});
  }
  if (flags.mode == Mode::kHelp) return flags;
  if (flags.keep_going && flags.mode != Mode::kHunt) throw Error("--keep_going needs --hunt");
  if (flags.html && flags.mode != Mode::kTriage && !flags.keep_going)
    throw Error("--html needs --triage=DIR");
  const bool converts =
      flags.mode == Mode::kExport || flags.mode == Mode::kImport || flags.mode == Mode::kReduce;
  if (converts && flags.json) throw Error("--export, --import and --reduce write no --json report");
  if (flags.mode == Mode::kReduce && !flags.out)
    throw Error("--reduce needs --out=DIR, a new folder for the reduced corpus");
  if (flags.against && flags.mode != Mode::kTriage && !flags.keep_going) {
    throw Error("--against needs --triage=DIR");
  }
  return flags;
}

std::string HelpText(std::string_view program) {
  std::string text = Format(
      "Usage: {} [--FLAG ...] [-LIBFUZZER_FLAG=VALUE ...] [CORPUS_DIR ... | FILE ...]\n\n"
      "With none of these flags this is an ordinary libFuzzer target, which also prints the\n"
      "values of a failing case.\n\n",
      ForShell(program));
  for (const FlagSpec& spec : kFlagSpecs) {
    if (!spec.help.empty()) text += Format("  {:<22} {}\n", Usage(spec), spec.help);
  }
  return text +
         "\nlibFuzzer's -seed, -timeout, -rss_limit_mb, -malloc_limit_mb and -detect_leaks also "
         "apply to\n"
         "shrinking. The exit code is 1 if --hunt, --check or --exhaust found a failure, and 2\n"
         "after a usage or set-up error.\n";
}

}  // namespace confute::internal
