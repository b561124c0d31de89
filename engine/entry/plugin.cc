#include "engine/entry/plugin.h"

#include <confute/internal/unit_test.h>
#include <unistd.h>

#include <cstdio>
#include <new>

#include "absl/cleanup/cleanup.h"
#include "engine/cli/campaign_jobs.h"
#include "engine/cli/commands.h"
#include "engine/cli/corpus_commands.h"
#include "engine/cli/coverage_command.h"
#include "engine/cli/hunt.h"
#include "engine/cli/named_files.h"
#include "engine/cli/regression_run.h"
#include "engine/cli/standard_streams.h"
#include "engine/cli/triage_command.h"
#include "engine/entry/harness_setup.h"
#include "engine/fuzz/fuzzer_process.h"
#include "engine/fuzz/host.h"
#include "engine/fuzz/libfuzzer_setup.h"
#include "engine/fuzz/minimize_step.h"
#include "engine/process/lifetime.h"
#include "engine/process/zygote.h"
#include "engine/run/children.h"
#include "engine/run/fixtures.h"
#include "engine/run/registry.h"
#include "engine/support/error.h"
#include "engine/support/escape.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/msan.h"
#include "engine/triage/second_build.h"
#include "engine/worker/fork_server.h"

namespace confute::internal {
namespace {

// Exits without running exit handlers, since fixtures are the only user code that ran here.
[[noreturn]] void Finish(int code) {
  TearDownFixtures();
  std::fflush(nullptr);
  EndZygote();
  ExitNow(code);
}

void RefuseUnusedArguments(const Flags& flags) {
  if (flags.mode == Mode::kFuzz && (flags.json || flags.shrink_time || flags.jobs)) {
    throw Error("--json, --shrink_time and --jobs need a command such as --hunt or --shrink=FILE");
  }
  if (!HasLibFuzzer() && (flags.mode == Mode::kHunt || (flags.mode == Mode::kFuzz && flags.out))) {
    throw Error(
        "this program was built for an engine other than libFuzzer; fuzz it with that engine, then "
        "pass the crashes to --triage=DIR or --shrink=FILE");
  }
  if (!flags.TakesCorpus() && !flags.Paths().empty()) {
    throw Error(Format("unexpected argument {}; write a flag's value after an = sign",
                       flags.Paths().front()));
  }
}

std::vector<Target> TargetsOfJobs(const Flags& flags, const HarnessSetup& setup,
                                  const Harness* harness) {
  TakeStandardStreams();
  std::vector<Target> targets;
  if (!LeavesPropertyOpen(flags)) targets.push_back(ChooseTarget(flags));
  for (const Property& property : Properties()) {
    Flags own = flags;
    own.property = property.name;
    if (LeavesPropertyOpen(flags)) targets.push_back(ChooseTarget(std::move(own)));
  }
  for (Target& target : targets) {
    target.harness_flags = setup.harness_flags;
    ApplyGrammar(target, target.property.is_harness ? harness : nullptr);
  }
  return targets;
}

// Reads the flags, and runs the user's set-up. For --help and --list it chooses no property.
Target SetUpTarget(std::span<char*> arguments, const Harness* harness) {
  const absl::Cleanup after_set_up = TakeStandardStreams;
  WatchChildren();
  HarnessSetup setup = {.command_line = {arguments.begin(), arguments.end()}, .harness_flags = {}};
  if (harness != nullptr) {
    if (harness->test_one_input == nullptr)
      throw Error(
          "this program has no LLVMFuzzerTestOneInput; if that is in an archive, link with "
          "-Wl,-u,LLVMFuzzerTestOneInput");
    Register(AdoptedProperty(*harness));
    setup = SetUpHarness(*harness, arguments);
  } else if (IsEngineHiddenFromMsan()) {
    throw Error(
        "under MSan, a typed property needs an engine and a libc++ that are built with MSan too; "
        "build it with confute_add_fuzzer and that libc++");
  }
  Flags flags = ParseFlags(setup.command_line);
  if (flags.mode != Mode::kHelp) RefuseUnusedArguments(flags);
  if (flags.mode == Mode::kHelp || flags.mode == Mode::kList) return {std::move(flags), {}};
  if (NeedsJobs(flags)) Finish(RunJobs(TargetsOfJobs(flags, setup, harness), arguments));
  Target target = ChooseTarget(std::move(flags));
  target.harness_flags = std::move(setup.harness_flags);
  ApplyGrammar(target, harness);
  target.property = SetUpForWorkers(target.property, "");
  if (!IsRestartedFuzzer()) LoadSamples(target);
  if (target.property.restart_point == nullptr) EndZygote();
  return target;
}

// Returns the command's exit code, or nothing if the mode is one in which libFuzzer runs.
std::optional<int> RunCommand(const Target& target) {
  switch (target.flags.mode) {
    case Mode::kHelp:
      PrintToStandardOutput(HelpText(target.flags.program, target.flags.wants_all_help));
      return 0;
    case Mode::kList:
      return ListCommand();
    case Mode::kCheck:
    case Mode::kExhaust:
      return CheckCommand(target);
    case Mode::kShrink:
      return ShrinkCommand(target);
    case Mode::kTriage:
      return TriageCommand(target);
    case Mode::kAnswer:
      AnswerAsSecondBuild(target.property, target.Options());
      return 0;
    case Mode::kExport:
      return ExportCommand(target);
    case Mode::kImport:
      return ImportCommand(target);
    case Mode::kReduce:
      return ReduceCommand(target);
    case Mode::kCoverage:
      return CoverageCommand(target);
    case Mode::kShow:
      return ShowCommand(target);
    case Mode::kSample:
      return SampleCommand(target);
    case Mode::kPrintValues:
      return PrintValuesCommand(target);
    default:
      return std::nullopt;
  }
}

// What must last for as long as libFuzzer runs.
struct Plugin {
  explicit Plugin(Target chosen) : target(std::move(chosen)) {}

  Target target;
  std::optional<Mapping<LastInput>> last_input;
  std::optional<FuzzSession> session;
  std::vector<char*> arguments;
};

// Global, so that leak checks find it.
constinit Plugin* plugin = nullptr;
constinit bool is_fuzzer = false;

// Returns only in the process that is to fuzz. With --hunt that is a child of this one.
LastInput& EnterFuzzerProcess(Target& target) {
  if (IsRestartedFuzzer()) return BecomeRestartedFuzzer(target.flags);
  if (target.flags.mode != Mode::kHunt) return *plugin->last_input.emplace(Sharing::kPrivate);
  const std::optional<int> job_memory = target.flags.job_memory;
  const Mapping<LastInput>& shared =
      job_memory ? plugin->last_input.emplace(Descriptor(*job_memory))
                 : plugin->last_input.emplace(target.property.restart_point == nullptr
                                                  ? Sharing::kWithChildren
                                                  : Sharing::kThroughFile);
  if (job_memory) DieWithParent(shared->supervisor);
  if (const std::optional<int> code = Hunt(target, shared)) Finish(*code);
  return *shared;
}

FuzzSession& StartSession(Target& target) {
  Flags& flags = target.flags;
  const bool starts_fuzzing = StartsFuzzing(flags);
  if (!IsRestartedFuzzer() && !flags.job_memory)
    target.failing_regressions = RunRegressions(target, starts_fuzzing);
  if (!target.failing_regressions.empty() && !flags.keep_going) Finish(kFailureExitCode);
  std::vector<std::string> seeds;
  if (starts_fuzzing) seeds = AddSeedsToCorpus(target);
  if (StartsMerging(flags)) AddSamplesToMerge(target);
  LiftLengthLimit(target);
  const bool runs_only_seeds = MakeRoomForSamples(target, seeds.size());
  if (seeds.empty()) flags.samples.clear();  // libFuzzer's children find them in the corpus.
  ChooseCrashFolder(flags);

  FuzzSession& session = plugin->session.emplace(target, EnterFuzzerProcess(target));
  if (runs_only_seeds) session.SetOnlyMutant(seeds.back());
  session.TryFirst(std::move(seeds));
  if (IsMinimizeStep(flags)) {
    std::string smaller = ShrinkForMinimizeStep(target);
    if (smaller.empty()) Finish(0);
    session.SetOnlyMutant(std::move(smaller));
  }
  if (starts_fuzzing) PinCorpusFolders(flags);
  EndZygote();
  // A hunt reads its fuzzer's log.
  ReturnStandardStreams(/*with_error=*/flags.mode != Mode::kHunt);
  return session;
}

// libFuzzer passes its arguments on to the processes that it starts, which must only fuzz, so of
// our flags only those stay that say what to fuzz. Other engines would take even those for files.
void RewriteArguments(Flags& flags, int& argc, char**& argv) {
  std::vector<std::string> kept = flags.GrammarFlags();
  if (!flags.property.empty()) kept.push_back("--property=" + flags.property);
  for (const std::string& path : flags.samples) kept.push_back("--samples=" + path);
  // It passes them through a shell.
  for (const std::string& word : kept) {
    const size_t value = word.find('=') + 1;
    if (HasLibFuzzer())
      flags.engine_arguments.insert(flags.engine_arguments.begin(),
                                    word.substr(0, value) + ForShell(word.substr(value)));
  }
  std::vector<char*>& arguments = plugin->arguments = {argv[0]};
  for (std::string& argument : flags.engine_arguments) arguments.push_back(argument.data());
  argc = static_cast<int>(arguments.size());
  arguments.push_back(nullptr);
  argv = arguments.data();
}

}  // namespace

bool IsFuzzer() { return is_fuzzer; }

FuzzSession& StartPlugin(int& argc, char**& argv, const Harness* harness) {
  const MsanChecks checks(MsanChecks::kOff);
  is_fuzzer = true;
  try {
    Target target = SetUpTarget({argv, static_cast<size_t>(argc)}, harness);
    plugin = new Plugin(std::move(target));
    if (const std::optional<int> code = RunCommand(plugin->target)) Finish(*code);
    const bool has_own_mutator = harness != nullptr && harness->mutate != nullptr;
    if (!has_own_mutator) ChooseSchedule(plugin->target.flags);
    FuzzSession& session = StartSession(plugin->target);
    if (has_own_mutator) session.UseByteMutator(harness->mutate);
    RewriteArguments(plugin->target.flags, argc, argv);
    return session;
  } catch (const Error& error) {
    WriteAll(STDERR_FILENO, ForTerminal(Format("confute: {}\n", error.what())));
  } catch (const std::bad_alloc&) {
    WriteAll(STDERR_FILENO, "confute: out of memory\n");
  }
  Finish(kUsageExitCode);
}

}  // namespace confute::internal
