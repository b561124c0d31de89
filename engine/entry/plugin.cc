#include "engine/entry/plugin.h"

#include <confute/internal/unit_test.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <new>

#include "absl/algorithm/container.h"
#include "engine/cli/commands.h"
#include "engine/cli/dispatch.h"
#include "engine/cli/hunt.h"
#include "engine/cli/regression_run.h"
#include "engine/cli/standard_streams.h"
#include "engine/entry/harness_setup.h"
#include "engine/fuzz/fuzzer_process.h"
#include "engine/fuzz/host.h"
#include "engine/fuzz/minimize_step.h"
#include "engine/fuzz/seeding.h"
#include "engine/process/lifetime.h"
#include "engine/process/zygote.h"
#include "engine/run/children.h"
#include "engine/run/fixtures.h"
#include "engine/run/registry.h"
#include "engine/support/error.h"
#include "engine/support/escape.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/worker/fork_server.h"

namespace confute::internal {
namespace {

// Of the user's code only fixtures ran in this process, so exit handlers have nothing to do.
[[noreturn]] void Finish(int code) {
  TearDownFixtures();
  std::fflush(nullptr);
  EndZygote();
  ExitNow(code);
}

// Whether libFuzzer will generate inputs here, rather than replay or merge them.
bool StartsFuzzing(const Flags& flags) {
  return !flags.NamesFiles() && !flags.EngineFlag("merge") && !flags.EngineFlag("merge_inner") &&
         !flags.EngineFlag("help");
}

// libFuzzer's default would cap the generators' sizes. The mutator keeps inputs short by itself.
// -minimize_crash sets its own length, and fails if one is given.
void LiftLengthLimit(Target& target) {
  Flags& flags = target.flags;
  if (!HasLibFuzzer() || CodecOf(target.property).exposes_bytes() || flags.EngineFlag("max_len"))
    return;
  if (StartsFuzzing(flags) || flags.EngineFlag("merge"))
    flags.engine_arguments.insert(flags.engine_arguments.begin(),
                                  Format("-max_len={}", kMaxInputBytes));
}

// The property may change folder, and libFuzzer would then lose its new inputs in silence.
void PinCorpusFolders(Flags& flags) {
  // The children of such a run do it for themselves.
  if (!HasLibFuzzer() || flags.EngineNumber("fork") > 0 || flags.EngineNumber("jobs") > 0) return;
  const std::vector<std::string> folders = flags.Paths();
  for (std::string& argument : flags.engine_arguments) {
    if (absl::c_linear_search(folders, argument)) argument = AbsolutePath(argument);
  }
}

// libFuzzer passes its arguments to its children through a shell, unquoted. If only they write
// files, a folder that needs quotes travels as our own flag, which the parent ignores.
std::string ArtifactFlag(const Flags& flags) {
  const std::string quoted = ForShell(*flags.out);
  for (const char* name : {"fork", "jobs", "merge"}) {
    if (quoted != *flags.out && flags.EngineNumber(name) > 0) return "--out=" + quoted;
  }
  return "-artifact_prefix=" + JoinPath(*flags.out, "");
}

// libFuzzer would say that it had written the file.
void WarnIfCrashesWouldBeLost(const Flags& flags) {
  const std::string folder =
      FolderOf(flags.EngineFlag("exact_artifact_path")
                   .value_or(flags.EngineFlag("artifact_prefix").value_or("")));
  const int code = access(folder.c_str(), W_OK) == 0 ? 0 : errno;
  if (code == 0 || code == ENOENT) return;  // libFuzzer sees to a missing folder.
  const Error reason =
      SystemError(Format("no crash file can be saved in the folder {}", folder), code);
  WriteAll(STDERR_FILENO, ForTerminal(Format("confute: warning: {}\n", reason.what())));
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
  const bool takes_paths = flags.mode == Mode::kFuzz || flags.mode == Mode::kHunt ||
                           flags.mode == Mode::kCheck || flags.mode == Mode::kExhaust;
  if (!takes_paths && !flags.Paths().empty()) {
    throw Error(Format("unexpected argument {}; write a flag's value after an = sign",
                       flags.Paths().front()));
  }
}

struct Plugin {
  Target target;
  Mapping<LastInput> last_input;
  std::optional<FuzzSession> session;
  std::string property_flag;
  std::vector<char*> arguments;

  explicit Plugin(Target chosen)
      : target(std::move(chosen)),
        last_input(target.flags.mode != Mode::kHunt           ? Sharing::kPrivate
                   : target.property.restart_point == nullptr ? Sharing::kWithChildren
                                                              : Sharing::kThroughFile) {}

  // libFuzzer passes these on to the processes that it starts, which must only fuzz. Other engines
  // would take any flag for a file or a count.
  void RewriteArguments(int& argc, char**& argv) {
    arguments.push_back(argv[0]);
    if (!target.flags.property.empty() && HasLibFuzzer()) {
      property_flag = "--property=" + target.flags.property;
      arguments.push_back(property_flag.data());
    }
    for (std::string& argument : target.flags.engine_arguments)
      arguments.push_back(argument.data());
    argc = static_cast<int>(arguments.size());
    arguments.push_back(nullptr);
    argv = arguments.data();
  }
};

// Global, so that leak checks find it.
constinit Plugin* plugin = nullptr;
constinit bool is_fuzzer = false;

FuzzSession& Start(int& argc, char**& argv, const Harness* harness) {
  is_fuzzer = true;
  WatchChildren();
  HarnessSetup setup = {.command_line = {argv, argv + argc}, .harness_flags = {}};
  if (harness != nullptr) {
    Register(AdoptedProperty(*harness));
    setup = SetUpHarness(*harness, {argv, static_cast<size_t>(argc)});
  }
  Flags flags = ParseFlags(setup.command_line);
  if (flags.mode == Mode::kHelp || flags.mode == Mode::kList) TakeStandardStreams();
  if (flags.mode == Mode::kHelp) {
    PrintToStandardOutput(HelpText(flags.program));
    Finish(0);
  }
  RefuseUnusedArguments(flags);
  if (flags.mode == Mode::kList) Finish(ListCommand());

  Target chosen = ChooseTarget(std::move(flags));
  chosen.property = SetUpForWorkers(chosen.property, "");
  TakeStandardStreams();
  if (chosen.property.restart_point == nullptr) EndZygote();
  plugin = new Plugin(std::move(chosen));
  Target& target = plugin->target;
  target.harness_flags = std::move(setup.harness_flags);
  if (const std::optional<int> code = RunCommand(target)) Finish(*code);
  if (!IsRestartedFuzzer())
    target.failing_regressions = RunRegressions(target, StartsFuzzing(target.flags));
  const bool has_regressed = !target.failing_regressions.empty();
  if (has_regressed && !target.flags.keep_going) Finish(kFailureExitCode);
  std::vector<std::string> seeds;
  if (StartsFuzzing(target.flags)) seeds = PlantSeeds(target);
  LiftLengthLimit(target);
  if (target.flags.out) {
    PrepareFolder(*target.flags.out);
    std::vector<std::string>& arguments = target.flags.engine_arguments;
    arguments.insert(arguments.begin(), ArtifactFlag(target.flags));
  } else if (HasLibFuzzer() && target.flags.mode == Mode::kFuzz && StartsFuzzing(target.flags)) {
    WarnIfCrashesWouldBeLost(target.flags);
  }
  LastInput* last_input = &*plugin->last_input;
  if (IsRestartedFuzzer()) {
    last_input = &BecomeRestartedFuzzer(target.flags);
  } else if (target.flags.mode == Mode::kHunt) {
    if (const std::optional<int> code = Hunt(target, plugin->last_input))
      Finish(*code == 0 && has_regressed ? kFailureExitCode : *code);
  }

  FuzzSession& session = plugin->session.emplace(target, *last_input);
  if (harness != nullptr) session.UseByteMutator(harness->mutate);
  session.TryFirst(std::move(seeds));
  if (IsMinimizeStep(target.flags)) {
    std::string smaller = ShrinkForMinimizeStep(target);
    if (smaller.empty()) Finish(0);
    session.Dictate(std::move(smaller));
  }
  if (StartsFuzzing(target.flags)) PinCorpusFolders(target.flags);
  EndZygote();
  // A hunt reads its fuzzer's log.
  ReturnStandardStreams(/*with_error=*/target.flags.mode != Mode::kHunt);
  plugin->RewriteArguments(argc, argv);
  return session;
}

}  // namespace

bool IsFuzzer() { return is_fuzzer; }

FuzzSession& StartPlugin(int& argc, char**& argv, const Harness* harness) {
  try {
    return Start(argc, argv, harness);
  } catch (const Error& error) {
    TakeStandardStreams();
    WriteAll(STDERR_FILENO, ForTerminal(Format("confute: {}\n", error.what())));
    Finish(kUsageExitCode);
  } catch (const std::bad_alloc&) {
    WriteAll(STDERR_FILENO, "confute: out of memory\n");
    Finish(kUsageExitCode);
  }
}

}  // namespace confute::internal
