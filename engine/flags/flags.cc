#include "engine/flags/flags.h"

#include <sched.h>

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/strings/numbers.h"
#include "engine/support/error.h"
#include "engine/support/escape.h"
#include "engine/support/files.h"
#include "engine/support/flag_parser.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr uint64_t kMaxSamples = 1'000'000;
constexpr uint64_t kMaxChecks = 1'000'000'000'000;
constexpr uint64_t kMaxJobs = 256;
constexpr double kMaxSeconds = 1e7;

// libFuzzer ignores these if they have two dashes, which is never what was meant.
constexpr std::string_view kCommonEngineFlags[] = {"seed",           "runs",    "max_len",
                                                   "max_total_time", "timeout", "rss_limit_mb",
                                                   "dict",           "fork",    "artifact_prefix"};

// With the line of usage, it fills 24 lines of 80 columns.
constexpr std::string_view kCommonTasks = R"(
With no flag of its own, this is an ordinary libFuzzer target.

  --hunt               fuzz until a failure, then shrink and explain it
  --hunt --keep_going  run a campaign, which collects every bug and resumes
  --check=N            try N random cases
  --shrink=FILE        shrink and explain one crash file
  --triage=DIR         group, shrink and explain a folder of them
  --coverage=CORPUS    write the lines that it reaches, and what blocks the rest
  --show=FILE          print an input's values
  --sample=N           print N generated cases
  --list               list the properties

  --property=NAME      choose one of several properties
  --samples=PATH       start from these documents
  --out=DIR            where results go (default: here)
  --json=FILE          also write the report as JSON
  --jobs=N             use N processes, or all cores with --jobs=all
  --shrink_time=S      search S seconds for a simpler case
  -max_total_time=S    stop fuzzing after S seconds

--help=all lists every flag and the exit codes, and -help=1 libFuzzer's flags.
)";

// Returns a parser that writes to `flags`.
FlagParser FuzzerFlagParser(Flags& flags) {
  const auto command = [&flags](Mode mode, const FlagSetter& store = nullptr) -> FlagSetter {
    return [&flags, mode, store](const FlagValue& value) {
      if (flags.mode == mode && store)
        throw Error(Format("--{} can be given only once", value.flag));
      if (flags.mode != mode && flags.mode != Mode::kFuzz)
        throw Error(Format("--{} and --{} cannot be used together", flags.mode_flag, value.flag));
      flags.mode = mode;
      flags.mode_flag = value.flag;
      if (store) store(value);
    };
  };
  const FlagSetter input = StoreText(flags.input_file);
  std::vector<FlagSpec> specs = {
      {"hunt", "", "fuzz until a failure, then shrink and explain it", command(Mode::kHunt)},
      {"check", "N", "try N random cases without coverage; shrink and explain a failure",
       command(Mode::kCheck, StoreWhole(flags.check_count, 1, kMaxChecks))},
      {"exhaust", "", "try every case, simplest first, within -runs and -max_total_time",
       command(Mode::kExhaust)},
      {"shrink", "FILE", "shrink and explain a failing input", command(Mode::kShrink, input),
       /*may_be_empty=*/true},
      {"triage", "DIR", "group, shrink and explain a folder of inputs",
       command(Mode::kTriage, input), /*may_be_empty=*/true},
      {"export", "PATH", "write inputs as labelled text, under --out",
       command(Mode::kExport, input)},
      {"import", "PATH", "turn such text into inputs for this program, under --out",
       command(Mode::kImport, input)},
      {"reduce", "DIR", "write fewer and simpler inputs with the same coverage to --out",
       command(Mode::kReduce, input)},
      {"coverage", "CORPUS",
       "write the lines that it reaches under --out, and list what blocks the rest",
       command(Mode::kCoverage, input)},
      {"show", "FILE", "print an input's values", command(Mode::kShow, input)},
      {"sample", "N", "print N generated cases",
       command(Mode::kSample, StoreWhole(flags.sample_count, 1, kMaxSamples))},
      {"list", "", "list the properties in this program", command(Mode::kList)},
      {"help", "all", "print this text; -help=1 prints libFuzzer's",
       [&](const FlagValue& value) {
         if (!value.text.empty() && value.text != "all") value.Refuse("all, or no value");
         flags.mode = Mode::kHelp;
         flags.wants_all_help = !value.text.empty();
       },
       /*may_be_empty=*/true},
      {"property", "NAME", "choose one of several properties", StoreText(flags.property)},
      {"samples", "PATH", "documents to start from; or, after a bare --shrink or --triage, to run",
       [&](const FlagValue& value) { flags.samples.push_back(value.text); }},
      {"grammar", "FILE", "fuzz and shrink a raw harness within this grammar",
       StoreText(flags.grammar)},
      {"grammar_start", "RULE", "its start rule (default: the first)",
       StoreText(flags.grammar_start)},
      {"off_grammar", "SHARE", "let this share of new inputs leave it, such as 0.05 (default: 0)",
       [&](const FlagValue& value) {
         flags.off_grammar = value.Real(0, 1, "a share from 0 to 1");
       }},
      {"out", "DIR", "where crash files and shrunk files go (default: here)", StoreText(flags.out)},
      {"json", "FILE", "also write the report as JSON", StoreText(flags.json)},
      {"sarif", "FILE", "also write the failures as SARIF, for code scanning",
       StoreText(flags.sarif)},
      {"pbt_stats", "FILE", "write a sample of the cases as OpenPBTStats, for Tyche",
       StoreText(flags.pbt_stats)},
      {"keep_going", "", "with --hunt: go on past failures; with --out, resume from there too",
       StoreTrue(flags.keep_going)},
      {"against", "PROGRAM", "with --triage: say which bugs this other build fixes",
       StoreText(flags.against)},
      {"html", "FILE",
       "where the page of a triage or campaign goes (default: triage.html under --out)",
       StoreText(flags.html)},
      {"shrink_time", "SECONDS", "search this long for a simpler case (default: until it stalls)",
       [&](const FlagValue& value) {
         flags.shrink_time = value.Seconds(0, kMaxSeconds, "a number of seconds");
       }},
      {"jobs", "N",
       "processes for that search or a campaign (default: 1), or a triage (default: all)",
       [&](const FlagValue& value) {
         flags.jobs = value.text == "all" ? UsableCores() : value.Whole(1, kMaxJobs);
       }},
      {"stats", "", "when fuzzing ends, print labels, rejections and what each mutation found",
       StoreTrue(flags.stats)},
      // Only Confute's own processes and benchmarks pass these.
      {"confute_without", "MUTATION", "",
       [&](const FlagValue& value) { flags.disabled_mutations.push_back(value.text); }},
      {"confute_job", "FD", "", StoreWhole(flags.job_memory, 0, INT32_MAX)},
      {"confute_answer", "", "", command(Mode::kAnswer)},
      {"confute_print_values", "FD", "", command(Mode::kPrintValues, input)},
  };
  return {FlagSyntax::kStrict, std::move(specs)};
}

// Throws Error if `word` is one of our flags or of libFuzzer's, but misspelled.
void RefuseNearMiss(const FlagParser& parser, std::string_view word) {
  // libFuzzer has flags of these names too.
  if (!word.starts_with('-') || word.starts_with("-jobs=") || word == "-help=1" ||
      word == "-help=0" || word == "-shrink=1" || word == "-shrink=0") {
    return;
  }
  const auto refuse = [&](std::string_view meant) {
    throw Error(Format("unknown flag {}; did you mean {}?", word, meant));
  };
  std::string_view name = word.substr(0, word.find('='));
  while (name.starts_with('-')) name.remove_prefix(1);
  const bool has_two_dashes = word.starts_with("--");
  if (has_two_dashes && absl::c_linear_search(kCommonEngineFlags, name))
    refuse(Format("{}, which is libFuzzer's", word.substr(1)));
  if (const FlagSpec* meant = has_two_dashes ? parser.FindSimilar(name) : parser.Find(name))
    refuse(parser.Usage(*meant));
}

void RefuseBadCombinations(const Flags& flags) {
  const bool triages = flags.mode == Mode::kTriage || flags.keep_going;
  const bool converts =
      flags.mode == Mode::kExport || flags.mode == Mode::kImport || flags.mode == Mode::kReduce;
  const bool runs_files = flags.mode == Mode::kShrink || flags.mode == Mode::kTriage;
  if (runs_files && flags.input_file.empty() && flags.samples.empty()) {
    throw Error(Format("--{0} needs a value, written as --{0}={1}, or else --samples=PATH",
                       flags.mode_flag, flags.mode == Mode::kShrink ? "FILE" : "DIR"));
  }
  if (!flags.samples.empty() && !runs_files && !flags.TakesCorpus())
    throw Error(Format("--samples cannot be used with --{}", flags.mode_flag));
  if (flags.keep_going && flags.mode != Mode::kHunt) throw Error("--keep_going needs --hunt");
  if (flags.html && !triages) throw Error("--html needs --triage=DIR, or --hunt --keep_going");
  const bool checks = flags.mode == Mode::kHunt || flags.mode == Mode::kCheck;
  if (flags.sarif && !checks && !runs_files && flags.mode != Mode::kExhaust)
    throw Error("--sarif needs --hunt, --check, --exhaust, --shrink or --triage");
  if (flags.pbt_stats && !checks && flags.mode != Mode::kCoverage)
    throw Error("--pbt_stats needs --hunt, --check or --coverage");
  if (converts && flags.json) throw Error("--export, --import and --reduce write no --json report");
  if (flags.mode == Mode::kReduce && !flags.out)
    throw Error("--reduce needs --out=DIR, a new folder for the reduced corpus");
  if (flags.against && !triages) throw Error("--against needs --triage=DIR");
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

std::optional<Duration> Flags::EngineTimeLimit(std::string_view name) const {
  const int64_t seconds = EngineNumber(name).value_or(0);
  if (seconds <= 0) return std::nullopt;
  return std::chrono::seconds(std::min<int64_t>(seconds, INT32_MAX));
}

std::vector<std::string> Flags::Paths() const {
  std::vector<std::string> paths;
  for (const std::string& argument : engine_arguments) {
    if (argument == kLastFlag) break;
    if (!argument.starts_with('-')) paths.push_back(argument);
  }
  return paths;
}

bool Flags::NamesFiles() const { return absl::c_any_of(Paths(), IsRegularFile); }

bool Flags::TakesCorpus() const {
  return mode == Mode::kFuzz || mode == Mode::kHunt || mode == Mode::kCheck ||
         mode == Mode::kExhaust;
}

std::vector<std::pair<std::string_view, std::string>> Flags::ReportFiles() const {
  std::vector<std::pair<std::string_view, std::string>> files;
  if (json) files.emplace_back("json", *json);
  if (html) files.emplace_back("html", *html);
  if (sarif) files.emplace_back("sarif", *sarif);
  if (pbt_stats) files.emplace_back("pbt_stats", *pbt_stats);
  return files;
}

std::vector<std::string> Flags::GrammarFlags() const {
  std::vector<std::string> words;
  if (grammar) words.push_back("--grammar=" + *grammar);
  if (!grammar_start.empty()) words.push_back("--grammar_start=" + grammar_start);
  if (off_grammar) words.push_back(Format("--off_grammar={}", *off_grammar));
  return words;
}

Flags ParseFlags(std::span<const char* const> arguments) {
  Flags flags;
  if (arguments.empty()) return flags;
  flags.program = arguments.front();
  const FlagParser parser = FuzzerFlagParser(flags);
  const std::vector<std::string_view> all(arguments.begin() + 1, arguments.end());
  std::span<const std::string_view> words = all;
  while (!words.empty() && words.front() != kLastFlag) {
    if (!parser.Take(words)) {
      RefuseNearMiss(parser, words.front());
      flags.engine_arguments.emplace_back(words.front());
      words = words.subspan(1);
    }
    if (flags.mode == Mode::kHelp) return flags;
  }
  for (const std::string_view word : words) flags.engine_arguments.emplace_back(word);
  RefuseBadCombinations(flags);
  flags.keep_going |= flags.job_memory.has_value();
  return flags;
}

unsigned UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::string HelpText(std::string_view program, bool lists_all) {
  if (!lists_all)
    return Format("Usage: {} [FLAG ...] [CORPUS_DIR ...]\n{}", ForShell(program), kCommonTasks);
  Flags unused;
  return Format(
      "Usage: {} [--FLAG ...] [-LIBFUZZER_FLAG=VALUE ...] [CORPUS_DIR ... | FILE ...]\n\n"
      "With none of these flags this is an ordinary libFuzzer target, which also prints the\n"
      "values of a failing case.\n\n{}\n"
      "libFuzzer's -seed, -timeout, -rss_limit_mb, -malloc_limit_mb and -detect_leaks also apply "
      "to\n"
      "shrinking. The exit code is 1 if --hunt, --check or --exhaust found a failure, and 2\n"
      "after a usage or set-up error.\n",
      ForShell(program), FuzzerFlagParser(unused).Help(22));
}

}  // namespace confute::internal
