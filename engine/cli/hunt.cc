#include "engine/cli/hunt.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "engine/cli/commands.h"
#include "engine/cli/long_hunt.h"
#include "engine/codec/encoder.h"
#include "engine/fuzz/fuzzer_process.h"
#include "engine/process/interrupt.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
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

}  // namespace

std::optional<int> Hunt(Target& target, const Mapping<LastInput>& last_input) {
  PrepareOutputs(target);
  for (const char* name : {"runs", "max_total_time", "max_len"}) target.flags.EngineNumber(name);
  for (const std::string& path : target.flags.Paths()) {
    if (access(path.c_str(), R_OK) != 0) throw SystemError(Format("cannot read {}", path));
  }
  if (target.flags.keep_going) return HuntPastFailures(target, last_input);
  CatchInterrupts();
  FuzzerProcess fuzzer(target, last_input, {});
  if (fuzzer.is_child()) return std::nullopt;
  LogReader log(*last_input);
  const FuzzerEnd end = fuzzer.Await([&](std::string_view chunk) { log.Read(chunk); });
  if (end == FuzzerEnd::kUsageError) return kUsageExitCode;
  std::vector<std::string> files = log.FailingFiles();
  const std::string_view input = last_input->view();
  // libFuzzer gets no chance to save an input that draws a signal which it has no handler for.
  if (files.empty() && end == FuzzerEnd::kFailed)
    files.push_back(JoinPath(target.Options().out_folder, NameCrashFile(input).data()));
  if (files.empty() && end == FuzzerEnd::kError)
    throw Error("libFuzzer stopped with an error, and saved no input");
  if (files.empty()) return ReportNoFailure(target, end == FuzzerEnd::kInterrupted);
  const Sighting seen = {last_input->failure, input, CompleteCrashFile(files.back(), input)};
  DiagnoseFiles(target, files, last_input->has_failed ? &seen : nullptr);
  return kFailureExitCode;
}

}  // namespace confute::internal
