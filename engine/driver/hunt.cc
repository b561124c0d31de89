#include "engine/driver/hunt.h"

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "engine/codec/encoder.h"
#include "engine/driver/commands.h"
#include "engine/driver/fuzzer_process.h"
#include "engine/driver/long_hunt.h"
#include "engine/run/interrupt.h"
#include "engine/support/error.h"
#include "engine/support/format.h"
#include "engine/support/sha1.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxLogLine = 8192;

// Copies libFuzzer's log, which also holds its own children's, and picks the names of failing files
// out of it.
class LogReader {
 public:
  explicit LogReader(const LastInput& last_input) : last_input_(last_input) {}

  void Read(std::string_view chunk) {
    Echo(chunk);
    for (const char c : chunk) {
      if (c == '\n') {
        ReadLine(line_);
        line_.clear();
      } else if (line_.size() < kMaxLogLine) {
        line_ += c;
      }
    }
  }

  std::vector<std::string> FailingFiles() const {
    return artifacts_.empty() && !running_.empty() ? std::vector{running_} : artifacts_;
  }

 private:
  // To libFuzzer a failed check is a deadly signal. Its account of that would bury the report.
  void Echo(std::string_view chunk) {
    if (is_muted_) return;
    const size_t signal = chunk.find("== ERROR: libFuzzer: deadly signal");
    is_muted_ = signal != std::string_view::npos && last_input_.has_failed &&
                last_input_.failure.kind == FailureKind::kCheck;
    WriteAll(STDERR_FILENO, is_muted_ ? chunk.substr(0, chunk.rfind('\n', signal) + 1) : chunk);
  }

  void ReadLine(std::string_view line) {
    constexpr std::string_view kWritten = "'; Test unit written to ";
    constexpr std::string_view kRunning = "Running: ";
    if (line.starts_with(kRunning)) running_ = line.substr(kRunning.size());
    if (line.starts_with("Executed ")) running_.clear();
    const size_t at = line.find(kWritten);
    if (is_muted_ && (at != std::string_view::npos || line.starts_with("stat::")))
      WriteAll(STDERR_FILENO, Format("{}\n", line));
    if (at == std::string_view::npos) return;
    const std::string path(line.substr(at + kWritten.size()));
    const bool is_known = std::find(artifacts_.begin(), artifacts_.end(), path) != artifacts_.end();
    if (!is_known && BaseName(path).find("slow-unit-") == std::string_view::npos)
      artifacts_.push_back(path);
  }

  const LastInput& last_input_;
  bool is_muted_ = false;
  std::string line_;
  std::string running_;  // A file from the command line, for which libFuzzer writes no copy.
  std::vector<std::string> artifacts_;
};

void SetEngineDefaults(Target& target) {
  std::vector<std::string>& arguments = target.flags.engine_arguments;
  // With -fork, libFuzzer would pass over these failures in silence. A later flag overrides ours.
  if (target.flags.EngineFlag("fork")) {
    arguments.insert(arguments.begin(), {"-ignore_timeouts=0", "-ignore_ooms=0"});
  }
  // libFuzzer's own default would sit through a hang for twenty minutes.
  if (!target.flags.EngineFlag("timeout")) {
    const auto limit =
        std::chrono::duration_cast<std::chrono::seconds>(target.Options().time_limit);
    arguments.insert(arguments.begin(), Format("-timeout={}", limit.count()));
  }
}

// libFuzzer says that it wrote a crash file even if the disk took none or a part of it. Returns the
// reason if the file cannot be made whole.
std::string CompleteCrashFile(const std::string& file, std::string_view input) {
  if (!file.ends_with(Sha1Hex(input))) return "";
  struct stat status {};
  if (lstat(file.c_str(), &status) == 0) {
    if (!S_ISREG(status.st_mode) || std::cmp_greater_equal(status.st_size, input.size())) return "";
    unlink(file.c_str());
  }
  return TryToSave(file, input);
}

int ReportHunt(const Target& target, const std::vector<std::string>& files,
               const LastInput& last_input) {
  if (files.empty()) return ReportNoFailure(target);
  const Sighting seen = {last_input.failure, last_input.view(),
                         CompleteCrashFile(files.back(), last_input.view())};
  InvestigateFiles(target, files, last_input.has_failed ? &seen : nullptr);
  return kFailureExitCode;
}

}  // namespace

std::optional<int> Hunt(Target& target, LastInput& last_input) {
  PrepareOutputs(target);
  for (const char* name : {"runs", "max_total_time", "max_len"}) target.flags.EngineNumber(name);
  for (const std::string& path : target.flags.Paths()) {
    if (access(path.c_str(), R_OK) != 0) throw SystemError(Format("cannot read {}", path));
  }
  if (target.flags.keep_going) {
    SetEngineDefaults(target);
    return HuntPastFailures(target, last_input);
  }
  FuzzerProcess fuzzer;
  if (fuzzer.is_child()) {
    SetEngineDefaults(target);
    return std::nullopt;
  }
  CatchInterrupts();
  LogReader log(last_input);
  const int status = fuzzer.Await([&](std::string_view chunk) { log.Read(chunk); });
  std::vector<std::string> files = log.FailingFiles();

  const int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  if (code == kUsageExitCode && !last_input.is_running) return kUsageExitCode;
  if (IsInterrupted() || code == kLibFuzzerInterruptCode)
    return ReportHunt(target, files, last_input);
  if (files.empty() && last_input.is_running) {
    // libFuzzer gets no chance to save an input that calls _exit, or draws a signal that it lacks
    // a handler for.
    files.push_back(JoinPath(target.Options().out_folder, "crash-" + Sha1Hex(last_input.view())));
    if (!std::exchange(last_input.has_failed, true)) last_input.failure.SetDeath(status);
  }
  if (files.empty() && WIFSIGNALED(status))
    throw Error(Format("libFuzzer was ended by signal {} between two cases", WTERMSIG(status)));
  if (files.empty() && code != 0)
    throw Error("libFuzzer stopped with an error, and saved no input");
  return ReportHunt(target, files, last_input);
}

}  // namespace confute::internal
