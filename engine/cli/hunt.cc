#include "engine/cli/hunt.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/cleanup/cleanup.h"
#include "engine/cli/commands.h"
#include "engine/cli/triage_command.h"
#include "engine/failure/identity.h"
#include "engine/fuzz/fuzzer_process.h"
#include "engine/process/interrupt.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/random.h"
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
  // libFuzzer reports a failed check as a deadly signal. That long text is left out, so that
  // Confute's report stands out.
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
    const bool is_known = absl::c_linear_search(artifacts_, path);
    if (!is_known && BaseName(path).find("slow-unit-") == std::string_view::npos)
      artifacts_.push_back(path);
  }

  const LastInput& last_input_;
  bool is_muted_ = false;
  std::string line_;
  std::string running_;  // A file from the command line, for which libFuzzer writes no copy.
  std::vector<std::string> artifacts_;
};

// Prints only the announcements of new failures. The rest of the log repeats in every round.
void EchoAnnouncements(std::string_view log) {
  for (size_t at = 0; (at = log.find(SavedFailures::kAnnouncement)) != std::string_view::npos;) {
    log.remove_prefix(at);
    const std::string_view line = log.substr(0, std::min(log.find('\n'), log.size() - 1) + 1);
    WriteAll(STDERR_FILENO, line);
    log.remove_prefix(line.size());
  }
}

// Makes the temporary corpus folder that the rounds share if the user gave none.
std::string MakeScratchCorpus(const std::string& parent) {
  std::string path = AbsolutePath(JoinPath(parent, ".confute-corpus-XXXXXX"));
  if (mkdtemp(path.data()) == nullptr) throw SystemError(Format("cannot write to {}", parent));
  return path;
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

// Finds bad arguments here, since libFuzzer would pass over some of them.
void CheckHuntArguments(const Flags& flags) {
  for (const char* name : {"runs", "max_total_time", "max_len"}) flags.EngineNumber(name);
  for (const std::string& path : flags.Paths()) {
    if (access(path.c_str(), R_OK) != 0) throw SystemError(Format("cannot read {}", path));
  }
  for (const char* name : {"fork", "jobs"}) {
    if (flags.keep_going && flags.EngineNumber(name) > 0)
      throw Error(Format("--keep_going cannot be used with -{}", name));
  }
}

// What is left of -runs and -max_total_time, which hold for all rounds together.
class HuntBudget {
 public:
  explicit HuntBudget(const Flags& flags) : max_runs_(flags.EngineNumber("runs").value_or(-1)) {
    if (const auto time = flags.EngineTimeLimit("max_total_time")) deadline_ = Clock::now() + *time;
  }

  bool IsSpent(uint64_t runs) const {
    return (deadline_ && Clock::now() >= *deadline_) ||
           (max_runs_ >= 0 && std::cmp_greater_equal(runs, max_runs_));
  }

  std::vector<std::string> AsFlags(uint64_t runs) const {
    std::vector<std::string> flags;
    if (max_runs_ >= 0) flags.push_back(Format("-runs={}", max_runs_ - runs));
    if (deadline_) {
      const auto left = std::chrono::round<std::chrono::seconds>(*deadline_ - Clock::now());
      flags.push_back(Format("-max_total_time={}", std::max<int64_t>(left.count(), 1)));
    }
    return flags;
  }

 private:
  int64_t max_runs_;
  std::optional<Clock::time_point> deadline_;
};

// Saves the input that ended a round, and keeps later rounds from running it.
void KeepLastInput(const Target& target, LastInput& last, FuzzerEnd end) {
  last.saved.Ban(last.view());
  if (!last.saved.is_last_worth_keeping) return;
  if (end == FuzzerEnd::kFailed) {
    ThrowIfMisuse(Identify(last.failure));
    WriteAll(STDERR_FILENO,
             last.saved.Announcement(target.property.name, last.failure, last.view()));
  }
  last.saved.Keep(last.view(), target.Options().out_folder);
}

// Reports on a hunt without --keep_going. `files` are those that libFuzzer's log named.
int DiagnoseHunt(const Target& target, const LastInput& last, FuzzerEnd end,
                 std::vector<std::string> files) {
  // libFuzzer cannot save an input that raises a signal for which it has no handler.
  if (files.empty() && end == FuzzerEnd::kFailed)
    files.push_back(JoinPath(target.Options().out_folder, NameCrashFile(last.view()).data()));
  if (files.empty() && end == FuzzerEnd::kError)
    throw Error("libFuzzer stopped with an error, and saved no input");
  if (files.empty()) return ReportNoFailure(target, end == FuzzerEnd::kInterrupted);
  const SeenFailure seen = {files.back(), Identify(last.failure), std::string(last.view()),
                            CompleteCrashFile(files.back(), last.view())};
  DiagnoseFiles(target, files, last.has_failed ? &seen : nullptr);
  return kFailureExitCode;
}

// Reports on a hunt with --keep_going.
int TriageHunt(const Target& target, const SavedFailures& saved) {
  const std::string folder = target.Options().out_folder;
  const std::vector<std::string> files = saved.Files(folder);
  if (files.empty()) return ReportNoFailure(target, IsInterrupted());
  // The Ctrl-C that ended the fuzzing must not end the triage too.
  ForgetInterrupt();
  const int code = TriageFiles(target, {files, {}}, saved.Announced(folder));
  return code == 0 ? kFailureExitCode : code;
}

}  // namespace

std::optional<int> Hunt(Target& target, const Mapping<LastInput>& last_input) {
  PrepareOutputs(target);
  const Flags& flags = target.flags;
  CheckHuntArguments(flags);
  const DiagnosisOptions options = target.Options();
  const HuntBudget budget(flags);
  const std::string scratch =
      flags.keep_going && flags.Paths().empty() ? MakeScratchCorpus(options.out_folder) : "";
  absl::Cleanup remove_scratch = [&scratch, owner = getpid()] {
    std::error_code ignored;
    if (!scratch.empty() && getpid() == owner) std::filesystem::remove_all(scratch, ignored);
  };
  LastInput& last = *last_input;
  LogReader log(last);
  CatchInterrupts();
  for (uint64_t round = 0; round == 0 || !(IsInterrupted() || budget.IsSpent(last.runs)); ++round) {
    const uint64_t earlier_runs = last.runs;
    std::vector<std::string> arguments;
    if (flags.keep_going) arguments = budget.AsFlags(earlier_runs);
    if (!scratch.empty()) arguments.push_back(scratch);
    const uint32_t seed = static_cast<uint32_t>(Combine(options.seed, round)) / 2 + 1;
    if (round > 0) arguments.push_back(Format("-seed={}", seed));
    FuzzerProcess fuzzer(target, last_input, std::move(arguments));
    if (fuzzer.is_child()) return std::nullopt;
    FuzzerEnd end = FuzzerEnd::kError;
    try {
      end = fuzzer.Await(
          [&](std::string_view text) { round == 0 ? log.Read(text) : EchoAnnouncements(text); });
    } catch (const Error& error) {
      // The failures that were saved so far are still worth a triage.
      if (last.saved.Files(options.out_folder).empty()) throw;
      WriteAll(STDERR_FILENO, Format("confute: {}\n", error.what()));
      break;
    }
    if (end == FuzzerEnd::kUsageError) return kUsageExitCode;
    if (!flags.keep_going) return DiagnoseHunt(target, last, end, log.FailingFiles());
    if (end == FuzzerEnd::kInterrupted || end == FuzzerEnd::kFinished) break;
    if (last.runs == earlier_runs) throw Error("libFuzzer stopped with an error");
    KeepLastInput(target, last, end);
  }
  std::move(remove_scratch).Invoke();
  return TriageHunt(target, last.saved);
}

}  // namespace confute::internal
