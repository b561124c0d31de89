#include "engine/cli/long_hunt.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "engine/cli/commands.h"
#include "engine/cli/triage_command.h"
#include "engine/failure/identity.h"
#include "engine/fuzz/fuzzer_process.h"
#include "engine/fuzz/saved_failures.h"
#include "engine/process/interrupt.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/mapping.h"

namespace confute::internal {
namespace {

// Carries what was learnt from one process to the next, where the user gave no corpus folder.
class ScratchCorpus {
 public:
  explicit ScratchCorpus(const std::string& parent)
      : path_(AbsolutePath(JoinPath(parent, ".confute-corpus-XXXXXX"))) {
    if (mkdtemp(path_.data()) == nullptr) throw SystemError(Format("cannot write to {}", parent));
  }
  ScratchCorpus(const ScratchCorpus&) = delete;
  ScratchCorpus& operator=(const ScratchCorpus&) = delete;
  ~ScratchCorpus() {
    if (getpid() != owner_) return;
    for (const std::string& file : ListFiles(path_).files) unlink(file.c_str());
    rmdir(path_.c_str());
  }

  const std::string& path() const { return path_; }

 private:
  std::string path_;
  pid_t owner_ = getpid();
};

// What is left of the hunt's limits.
class Allowance {
 public:
  explicit Allowance(const Flags& flags) : runs_(flags.EngineNumber("runs").value_or(-1)) {
    if (const int64_t seconds = flags.EngineNumber("max_total_time").value_or(0); seconds > 0) {
      deadline_ = Clock::now() + std::chrono::seconds(std::min<int64_t>(seconds, INT32_MAX));
    }
  }

  bool IsSpent(uint64_t runs) const {
    return (deadline_ && Clock::now() >= *deadline_) ||
           (runs_ >= 0 && runs >= static_cast<uint64_t>(runs_));
  }

  std::vector<std::string> AsFlags(uint64_t runs) const {
    std::vector<std::string> flags;
    if (runs_ >= 0) flags.push_back(Format("-runs={}", runs_ - runs));
    if (deadline_) {
      const auto left = std::chrono::round<std::chrono::seconds>(*deadline_ - Clock::now());
      flags.push_back(Format("-max_total_time={}", std::max<int64_t>(left.count(), 1)));
    }
    return flags;
  }

 private:
  int64_t runs_;
  std::optional<Clock::time_point> deadline_;
};

// The rest of a later round's log would say the same again after every crash.
void EchoAnnouncements(std::string_view log) {
  for (size_t at = 0; (at = log.find(SavedFailures::kAnnouncement)) != std::string_view::npos;) {
    log.remove_prefix(at);
    const std::string_view line = log.substr(0, std::min(log.find('\n'), log.size() - 1) + 1);
    WriteAll(STDERR_FILENO, line);
    log.remove_prefix(line.size());
  }
}

}  // namespace

std::optional<int> HuntPastFailures(Target& target, const Mapping<LastInput>& last_input) {
  for (const char* name : {"fork", "jobs"}) {
    if (target.flags.EngineNumber(name) > 0)
      throw Error(Format("--keep_going cannot be used with -{}", name));
  }
  const DiagnosisOptions options = target.Options();
  std::optional<ScratchCorpus> scratch;
  if (target.flags.Paths().empty()) scratch.emplace(options.out_folder);
  SavedFailures& saved = last_input->saved;
  const Allowance allowance(target.flags);
  CatchInterrupts();
  for (uint64_t round = 0; round == 0 || !(IsInterrupted() || allowance.IsSpent(last_input->runs));
       ++round) {
    saved.is_last_worth_keeping = true;
    const uint64_t earlier_runs = last_input->runs;
    std::vector<std::string> arguments = allowance.AsFlags(earlier_runs);
    if (scratch) arguments.push_back(scratch->path());
    const uint32_t seed = static_cast<uint32_t>(Combine(options.seed, round)) / 2 + 1;
    if (round > 0) arguments.push_back(Format("-seed={}", seed));
    FuzzerProcess fuzzer(target, last_input, std::move(arguments));
    if (fuzzer.is_child()) return std::nullopt;
    FuzzerEnd end = FuzzerEnd::kError;
    try {
      end = fuzzer.Await([&](std::string_view log) {
        round == 0 ? static_cast<void>(WriteAll(STDERR_FILENO, log)) : EchoAnnouncements(log);
      });
    } catch (const Error& error) {
      // What it has found so far is still worth a triage.
      if (saved.Files(options.out_folder).empty()) throw;
      WriteAll(STDERR_FILENO, Format("confute: {}\n", error.what()));
      break;
    }
    if (end == FuzzerEnd::kUsageError) return kUsageExitCode;
    if (end == FuzzerEnd::kInterrupted || end == FuzzerEnd::kFinished) break;
    if (last_input->runs == earlier_runs) throw Error("libFuzzer stopped with an error");
    saved.Ban(last_input->view());
    if (!saved.is_last_worth_keeping) continue;
    if (end == FuzzerEnd::kFailed) {
      ThrowIfMisuse(Identify(last_input->failure));
      WriteAll(STDERR_FILENO,
               saved.Announcement(target.property.name, last_input->failure, last_input->view()));
    }
    saved.Keep(last_input->view(), options.out_folder);
  }
  scratch.reset();

  const std::vector<std::string> files = saved.Files(options.out_folder);
  if (files.empty()) return ReportNoFailure(target, IsInterrupted());
  // The Ctrl-C that ended the search is no reason to leave its results unexplained.
  ForgetInterrupt();
  const int code = TriageFiles(target, {files, {}}, saved.Announced(options.out_folder));
  return code == 0 ? kFailureExitCode : code;
}

}  // namespace confute::internal
