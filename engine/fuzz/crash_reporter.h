// Adds the failing values to the log of a plain libFuzzer run, and changes nothing else about it.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <climits>
#include <optional>
#include <string>

#include "engine/flags/target.h"
#include "engine/fuzz/last_input.h"
#include "engine/run/execution.h"
#include "engine/support/files.h"

namespace confute::internal {

class CrashReporter final : public FailureHandler {
 public:
  CrashReporter(const Target& target, LastInput& input);

  // Forgets the last report, since a sanitizer may let the program go on after one.
  void OnNewRun() {
    has_reported_.store(false, std::memory_order_relaxed);
    is_fatal_.store(false, std::memory_order_relaxed);
  }

  void Log(std::string_view text) const;

  void OnFatal(const RawFailure& raw) override;
  void OnFailedCheck(RawFailure& failure, bool can_unwind) override;
  // Aborts after a failure, since abort is the one ending that every engine takes for a crash.
  bool WantsAbort() override;
  void OnSanitizerSummary(const char* summary) override;

  // Saves the input as libFuzzer would have, and ends the process. It allocates nothing.
  [[noreturn]] void ReportInPlaceOfLibFuzzer() const;

 private:
  using Path = FixedText<2 * PATH_MAX>;

  Path ArtifactPath(FailureKind kind) const;
  std::string PrintValuesInNewProcess() const;
  std::string FailingFile(FailureKind kind) const;

  const Target& target_;
  LastInput& input_;
  GuardedDescriptor log_;     // A copy of standard error, which -close_fd_mask would close.
  std::string first_folder_;  // The property may change its working folder.
  std::optional<std::string> exact_artifact_path_;
  std::string artifact_prefix_;
  int timeout_exit_code_;
  int error_exit_code_;
  bool saves_inputs_;  // libFuzzer saves none of the files that it is given to run.
  pid_t pid_;
  std::atomic<bool> has_reported_ = false;
  std::atomic<bool> is_fatal_ = false;
};

}  // namespace confute::internal
