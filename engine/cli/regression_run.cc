#include "engine/cli/regression_run.h"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>

#include "engine/check/regressions.h"
#include "engine/cli/commands.h"
#include "engine/fuzz/host.h"
#include "engine/process/spawn.h"
#include "engine/report/fuzzer_log.h"
#include "engine/report/json_report.h"
#include "engine/report/text_report.h"
#include "engine/run/fixtures.h"
#include "engine/support/escape.h"
#include "engine/support/files.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

bool AsksForRegressions(const std::string& path) { return FileHolds(path, kRunRegressionsInput); }

// Returns the path that libFuzzer would use. -exact_artifact_path can hold only the first bug.
std::string ArtifactPathOf(const Flags& flags, const Bug& bug, bool is_first) {
  if (auto exact = flags.EngineFlag("exact_artifact_path"); exact && is_first) return *exact;
  return Format(
      "{}{}",
      flags.EngineFlag("artifact_prefix").value_or(flags.out ? JoinPath(*flags.out, "") : ""),
      NameCrashFile(bug.input, bug.failure.kind).data());
}

// ClusterFuzz classifies a crash by its log, and expects the same log when it runs the file.
void LogAsCrash(const Target& target, const Bug& bug) {
  if (bug.input == kRunRegressionsInput) {
    RawFailure failure;
    failure.Reset(FailureKind::kCheck, Format("a regression of {}", target.property.name), "");
    WriteAll(STDERR_FILENO, CrashStateLine(target.property, failure));
    return;
  }
  if (bug.file.empty() || !HasLibFuzzer()) return;
  TearDownFixtures();
  const auto timeout = std::chrono::ceil<std::chrono::seconds>(target.Options().time_limit);
  std::vector<std::string> arguments = target.LimitFlags();
  arguments.insert(arguments.begin(),
                   {target.flags.program, Format("--property={}", target.property.name),
                    Format("-timeout={}", timeout.count()), AbsolutePath(bug.file)});
  const Descriptor log(CopyDescriptor(STDERR_FILENO));
  const pid_t self = Spawn("/proc/self/exe", std::move(arguments), {{log.get(), STDERR_FILENO}});
  if (self != 0) TEMP_FAILURE_RETRY(waitpid(self, nullptr, 0));
}

}  // namespace

std::vector<Bug> RunRegressions(const Target& target, bool starts_fuzzing) {
  const std::vector<std::string> paths = target.flags.Paths();
  if (!starts_fuzzing && std::none_of(paths.begin(), paths.end(), AsksForRegressions)) return {};
  std::vector<Bug> bugs = FailingRegressions(target.property, target.Options());
  if (bugs.empty()) return bugs;
  for (Bug& bug : bugs) {
    const bool is_first = &bug == &bugs.front();
    WriteAll(STDERR_FILENO, FormatBug(target.property, bug, target.Command()));
    if (starts_fuzzing) {
      const std::string path = ArtifactPathOf(target.flags, bug, is_first);
      bug.save_error = TryToSave(path, bug.input);
      if (bug.save_error.empty()) bug.file = path;
    }
    if (is_first && target.flags.mode == Mode::kFuzz) LogAsCrash(target, bug);
    // ClusterFuzz finds the file by this message of libFuzzer's.
    if (!bug.file.empty())
      WriteAll(STDERR_FILENO, ForTerminal(Format("Test unit written to {}\n", bug.file)));
    if (!bug.save_error.empty())
      WriteAll(STDERR_FILENO, ForTerminal(Format("confute: {}\n", bug.save_error)));
  }
  if (target.flags.json) {
    PrepareOutputs(target);
    WriteFileAtomically(*target.flags.json, FormatJson(target.property, bugs));
  }
  return bugs;
}

}  // namespace confute::internal
