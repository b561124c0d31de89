#include "engine/fuzz/crash_reporter.h"

#include <sys/wait.h>
#include <unistd.h>

#include "engine/failure/identity.h"
#include "engine/fuzz/fuzzer_signals.h"
#include "engine/fuzz/host.h"
#include "engine/fuzz/saved_failures.h"
#include "engine/process/lifetime.h"
#include "engine/process/spawn.h"
#include "engine/report/fuzzer_log.h"
#include "engine/report/text_report.h"
#include "engine/run/fatal_hooks.h"
#include "engine/support/error.h"
#include "engine/support/escape.h"
#include "engine/support/files.h"
#include "engine/support/format.h"

namespace confute::internal {

CrashReporter::CrashReporter(const Target& target, LastInput& input)
    : target_(target),
      input_(input),
      log_(CopyDescriptor(STDERR_FILENO)),
      first_folder_(AbsolutePath(".")),
      exact_artifact_path_(target.flags.EngineFlag("exact_artifact_path")),
      artifact_prefix_(target.flags.EngineFlag("artifact_prefix").value_or("")),
      timeout_exit_code_(target.flags.EngineNumber("timeout_exitcode").value_or(70)),
      error_exit_code_(target.flags.EngineNumber("error_exitcode").value_or(77)),
      saves_inputs_(!target.flags.NamesFiles()),
      pid_(getpid()) {}

void CrashReporter::Log(std::string_view text) const {
  const int log = log_.get();
  WriteAll(log < 0 ? STDERR_FILENO : log, text);
}

// Runs do not format their values, so a replay must. That needs a new process, since this one may
// hold locks or be out of memory.
std::string CrashReporter::PrintValuesInNewProcess() const {
  try {
    const Descriptor exchange = MakeMemoryFile();
    WriteAll(exchange.get(), input_.view());
    lseek(exchange.get(), 0, SEEK_SET);
    std::vector<std::string> arguments = {target_.flags.program,
                                          Format("--property={}", target_.property.name),
                                          Format("--confute_print_values={}", exchange.get())};
    arguments.insert(arguments.end(), target_.harness_flags.begin(), target_.harness_flags.end());
    const pid_t self = Spawn("/proc/self/exe", std::move(arguments));
    if (self != 0) TEMP_FAILURE_RETRY(waitpid(self, nullptr, 0));
    lseek(exchange.get(), static_cast<off_t>(input_.size), SEEK_SET);
    if (std::string values = ReadToEnd(exchange.get(), "the values"); !values.empty())
      return values;
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the failure must still be reported.
  }
  return "Its values could not be printed here; --show=FILE prints them.\n";
}

// Returns the file that was given to libFuzzer, or else the one that libFuzzer will write.
std::string CrashReporter::FailingFile(FailureKind kind) const {
  for (const std::string& path : target_.flags.Paths()) {
    if (FileHolds(path, input_.view())) return path;
  }
  return std::string(HasLibFuzzer() ? ArtifactPath(kind).view() : "FILE");
}

CrashReporter::Path CrashReporter::ArtifactPath(FailureKind kind) const {
  Path path;
  if (exact_artifact_path_) return path = *exact_artifact_path_;
  return (path = artifact_prefix_) += NameCrashFile(input_.view(), kind).data();
}

void CrashReporter::ReportInPlaceOfLibFuzzer() const {
  const RawFailure& failure = input_.failure;
  const bool is_timeout = failure.kind == FailureKind::kTimeout;
  input_.has_failed = true;
  input_.files.RemoveLeftovers();
  const auto log = [this](std::initializer_list<std::string_view> parts) {
    for (const std::string_view part : parts) Log(part);
  };
  // Fuzzing services recognize a failure and its file by these words of libFuzzer's.
  const std::string_view cause = is_timeout ? "timeout" : "deadly signal";
  const std::string_view headline = failure.message.view();
  log({"\n", target_.property.name, " failed: ", headline.substr(0, headline.find('\n')),
       ", and libFuzzer could not report it.\n==", fmt::format_int(pid_).c_str(),
       "== ERROR: libFuzzer: ", cause, "\n"});
  [[maybe_unused]] const int result = chdir(first_folder_.c_str());
  const Path path = ArtifactPath(failure.kind);
  if (saves_inputs_ && TryToSaveWithoutAllocating(path.view(), input_.view()))
    log({"artifact_prefix='", artifact_prefix_, "'; Test unit written to ", path.view(), "\n"});
  log({"SUMMARY: libFuzzer: ", cause, "\n"});
  ExitNow(is_timeout ? timeout_exit_code_ : error_exit_code_);
}

void CrashReporter::OnFatal(const RawFailure& raw) {
  if (getpid() != pid_ || has_reported_.exchange(true)) return;
  is_fatal_ = true;
  input_.BeginCrash(raw);
  // The replay that prints the values must not find the files that this run has left.
  input_.files.RemoveLeftovers();
  if (target_.flags.keep_going) {
    input_.has_failed = true;
    input_.saved.is_last_worth_keeping = input_.saved.IsWorthKeeping(raw);
    ExitNow(0);
  }
  // libFuzzer is about to write its crash file to a path that may be relative.
  [[maybe_unused]] const int result = chdir(first_folder_.c_str());
  if (IsDrivenFromOutside() && !HasLibFuzzer()) {
    // A whole report would take so long as to look like a hang. ClusterFuzz needs this one line,
    // or the crash would have another state when it is replayed.
    const std::string state = CrashStateLine(target_.property, raw);
    if (!state.empty()) WriteToSanitizerLog(state.c_str());
    return;
  }
  Failure failure = Identify(raw);
  if (raw.kind == FailureKind::kMisuse) {
    Log(Format("confute: {}{}{}\n", failure.message, failure.location.empty() ? "" : ", at ",
               failure.location));
    input_.is_running = false;
    ExitNow(kUsageExitCode);
  }
  if (target_.flags.mode == Mode::kHunt) {
    input_.has_failed = true;
  } else {
    failure.message = MessageForFuzzerLog(failure.message);
    // The token tells -minimize_crash whether a smaller input has the same bug.
    Log(Format("\nDEDUP_TOKEN: {}\n{}{}To shrink and explain it:\n    {} {}\n\n", failure.id,
               FormatHeadline(target_.property.name, failure), PrintValuesInNewProcess(),
               target_.Command(), ForShell("--shrink=" + FailingFile(raw.kind))));
    Log(CrashStateLine(target_.property, raw));
  }
}

void CrashReporter::OnFailedCheck(RawFailure& failure, bool can_unwind) {
  if (SavedFailures& saved = input_.saved; target_.flags.keep_going && can_unwind) {
    if (!saved.IsWorthKeeping(failure)) return;
    CaseFiles::StopTracking();  // Otherwise the crash file would count as one that the case made.
    try {
      const Failure identified = Identify(failure);
      saved.Keep(input_.view(), identified);
      Log(saved.Announcement(target_.property.name, identified));
      return;
    } catch (const Error&) {
      // The parent tries again, and reports the error.
      input_.failure = failure;
      input_.has_failed = saved.is_last_worth_keeping = true;
      ExitNow(0);
    }
  }
  OnFatal(failure);
  is_fatal_ = true;
}

bool CrashReporter::WantsAbort() {
  if (is_fatal_) RestoreCrashHandlers();
  return is_fatal_;
}

void CrashReporter::OnSanitizerSummary(const char* summary) { WriteToSanitizerLog(summary); }

}  // namespace confute::internal
