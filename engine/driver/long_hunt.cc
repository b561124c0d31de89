#include "engine/driver/long_hunt.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>

#include "engine/driver/commands.h"
#include "engine/driver/fuzzer_process.h"
#include "engine/driver/harvest.h"
#include "engine/driver/triage_command.h"
#include "engine/run/interrupt.h"
#include "engine/support/error.h"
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

// Later flags override earlier ones, up to the first that is meant for the code under test.
void Override(Flags& flags, const std::vector<std::string>& words) {
  std::vector<std::string>& all = flags.engine_arguments;
  all.insert(std::find(all.begin(), all.end(), "-ignore_remaining_args=1"), words.begin(),
             words.end());
}

}  // namespace

std::optional<int> HuntPastFailures(Target& target, LastInput& last_input) {
  for (const char* name : {"fork", "jobs"}) {
    if (target.flags.EngineNumber(name) > 0)
      throw Error(Format("--keep_going cannot be used with -{}", name));
  }
  const InvestigationOptions options = target.Options();
  std::optional<ScratchCorpus> scratch;
  if (target.flags.Paths().empty())
    Override(target.flags, {scratch.emplace(options.out_folder).path()});
  static const auto* const memory = new Mapping<Harvest>(Sharing::kWithChildren);
  Harvest& harvest = *(last_input.harvest = &**memory);
  const Allowance allowance(target.flags);
  harvest.log = GuardedDescriptor(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));

  CatchInterrupts();
  for (uint64_t round = 0; round == 0 || !(IsInterrupted() || allowance.IsSpent(harvest.runs));
       ++round) {
    last_input.is_running = last_input.has_failed = false;
    harvest.is_last_worth_keeping = true;
    const uint64_t earlier_runs = harvest.runs;
    FuzzerProcess fuzzer;
    if (fuzzer.is_child()) {
      for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
      Override(target.flags, allowance.AsFlags(harvest.runs));
      if (round == 0) return std::nullopt;
      // Its log would say the same again after every crash.
      Silence(STDERR_FILENO);
      Override(target.flags,
               {Format("-seed={}", static_cast<uint32_t>(Combine(options.seed, round)) / 2 + 1)});
      return std::nullopt;
    }
    const int status = fuzzer.Await([](std::string_view log) { WriteAll(STDERR_FILENO, log); });
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    if (!last_input.has_failed) {
      if (code == kUsageExitCode && !last_input.is_running) return kUsageExitCode;
      if (IsInterrupted() || code == kLibFuzzerInterruptCode ||
          (code == 0 && !last_input.is_running))
        break;
      if (harvest.runs == earlier_runs) throw Error("libFuzzer stopped with an error");
    } else if (harvest.is_last_worth_keeping) {
      ThrowIfMisuse(Identify(last_input.failure));
      harvest.Announce(target.property.name, last_input.failure);
    }
    harvest.Ban(last_input.view());
    if (harvest.is_last_worth_keeping) harvest.Keep(last_input.view(), options.out_folder);
  }
  scratch.reset();

  // The Ctrl-C that ended the search is no reason to leave its results unexplained.
  ForgetInterrupt();
  const std::vector<std::string> files = harvest.Files(options.out_folder);
  if (files.empty()) return ReportNoFailure(target);
  const int code = TriageFiles(target, {files, {}});
  return code == 0 ? kFailureExitCode : code;
}

}  // namespace confute::internal
