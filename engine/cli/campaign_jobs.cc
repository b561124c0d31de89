#include "engine/cli/campaign_jobs.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <list>
#include <set>

#include "absl/algorithm/container.h"
#include "absl/cleanup/cleanup.h"
#include "engine/campaign/schedule.h"
#include "engine/cli/campaign_end.h"
#include "engine/cli/campaign_status.h"
#include "engine/cli/commands.h"
#include "engine/cli/hunt.h"
#include "engine/cli/named_files.h"
#include "engine/cli/regression_run.h"
#include "engine/fuzz/hunt_rounds.h"
#include "engine/process/interrupt.h"
#include "engine/process/spawn.h"
#include "engine/run/fixtures.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/worker/fork_server.h"

namespace confute::internal {
namespace {

constexpr int kJobPollMs = 20;
// A job fuzzes for at least this many times as long as it took to start.
constexpr int kFuzzingPerStart = 4;
// With no limit on time, the turns are as if this much more were left.
constexpr Duration kAssumedTimeLeft = std::chrono::seconds(30);
constexpr uint64_t kTurnsOfRuns = 4;

std::string CrashFolderOf(std::string name, const std::string& out) {
  while (name == kCampaignFolder || IsRegularFile(JoinPath(out, name))) name += "-crashes";
  return name;
}

// One property of the hunt.
struct Subject {
  Subject(Target chosen, bool has_own_folder)
      : target(std::move(chosen)),
        campaign(target.property.name, target.flags.keep_going ? target.flags.out : std::nullopt),
        out(target.flags.out.value_or(".")),
        subfolder(has_own_folder ? CrashFolderOf(target.property.name, out) : "") {}

  FuzzerCounts Counts() const {
    FuzzerCounts sum;
    for (const Mapping<LastInput>& memory : memories) {
      const FuzzerCounts counts = memory->counts();
      sum = {sum.runs + counts.runs, sum.rejected + counts.rejected,
             std::max(sum.edges, counts.edges), std::max(sum.corpus, counts.corpus)};
    }
    return sum;
  }

  // An equal share from each job.
  std::vector<std::string> SampledInputs() const {
    std::vector<std::string> inputs;
    size_t index = 0;
    for (const Mapping<LastInput>& memory : memories) {
      const std::vector<std::string> own = memory->sample.Read();
      for (size_t i = index++; i < own.size(); i += memories.size()) inputs.push_back(own[i]);
    }
    return inputs;
  }

  Target target;
  Campaign campaign;
  std::string out;
  std::string subfolder;  // For its crash files, since those of two properties may have one name.
  // One for each job that it has had at once. They last, so that a later job knows what to skip.
  std::list<Mapping<LastInput>> memories;
  unsigned running_jobs = 0;
  std::string error;
};

struct FuzzingJob {
  Subject* subject;
  Mapping<LastInput>* memory;
  pid_t pid;
  uint64_t last_run;  // By its memory's count, or the highest number if there is no limit.
  Clock::time_point start;
  bool is_first_turn;
  std::optional<Clock::time_point> end_of_turn = {};
  bool was_signalled = false;
};

// Makes a property's fixtures, for as long as it takes to run some of its cases from this process.
void WithFixtures(Target& target, absl::FunctionRef<void()> work) {
  const absl::Cleanup tear_down = TearDownFixtures;
  target.property = SetUpForWorkers(target.property, target.property.name);
  work();
}

class JobSupervisor {
 public:
  JobSupervisor(std::list<Subject>& subjects, std::span<char* const> command_line,
                CampaignStatus& status)
      : subjects_(subjects),
        flags_(subjects.front().target.flags),
        command_line_(command_line),
        status_(status),
        max_jobs_(flags_.jobs.value_or(1)),
        seed_(subjects.front().target.Options().seed),
        time_limit_(flags_.EngineTimeLimit("max_total_time")),
        max_runs_(flags_.EngineNumber("runs").value_or(-1)) {}
  JobSupervisor(const JobSupervisor&) = delete;
  JobSupervisor& operator=(const JobSupervisor&) = delete;
  ~JobSupervisor() {
    for (const FuzzingJob& job : jobs_) kill(job.pid, SIGKILL);
  }

  void Run() {
    CatchInterrupts();
    while (true) {
      while (!MustStopNow() && jobs_.size() < max_jobs_ && StartJob()) {
      }
      if (jobs_.empty()) break;
      ReadLog(kJobPollMs);
      const Duration elapsed = status_.TakeElapsed();
      for (FuzzingJob& job : jobs_) EndTurnIfDue(job);
      std::set<Subject*> fuzzed;
      for (const FuzzingJob& job : jobs_) fuzzed.insert(job.subject);
      std::erase_if(jobs_, [&](const FuzzingJob& job) { return Reap(job); });
      for (Subject* subject : fuzzed) subject->campaign.Advance(elapsed, subject->Counts());
      status_.Update();
    }
    while (ReadLog(0)) {
    }
  }

 private:
  bool MustStopNow() const {
    return IsInterrupted() || (!flags_.keep_going && status_.new_failures() > 0) ||
           (HasNoReader(STDERR_FILENO) && HasNoReader(STDOUT_FILENO));
  }
  bool IsTimeUp() const { return time_limit_ && Clock::now() - start_ >= *time_limit_; }
  Duration Turn() const {
    return LengthOfTurn(time_limit_.value_or(Clock::now() - start_ + kAssumedTimeLeft),
                        subjects_.size(), max_jobs_);
  }

  // The runs that are neither made nor promised to a job.
  uint64_t RunsLeft() const {
    uint64_t used = 0;
    for (const Subject& subject : subjects_) used += subject.Counts().runs;
    for (const FuzzingJob& job : jobs_)
      used += job.last_run - std::min<uint64_t>(job.last_run, (*job.memory)->runs);
    return max_runs_ - std::min<uint64_t>(used, max_runs_);
  }

  // A property still gets its first turn if the others have used up the time or the runs.
  Subject* ChooseSubject() {
    std::vector<Subject*> able;
    std::vector<Contender> contenders;
    for (Subject& subject : subjects_) {
      const bool has_had_turn = !subject.memories.empty();
      if (!subject.error.empty() ||
          (has_had_turn && (IsTimeUp() || (max_runs_ >= 0 && RunsLeft() == 0))))
        continue;
      able.push_back(&subject);
      contenders.push_back({&subject.campaign.totals(), has_had_turn, subject.running_jobs});
    }
    return able.empty() ? nullptr : able[ChooseNext(contenders, Turn())];
  }

  Mapping<LastInput>& FreeMemoryOf(Subject& subject) {
    for (Mapping<LastInput>& memory : subject.memories) {
      if (absl::c_none_of(jobs_, [&](const FuzzingJob& job) { return job.memory == &memory; }))
        return memory;
    }
    Mapping<LastInput>& memory = subject.memories.emplace_back(Sharing::kThroughFile);
    memory->saved.SetFolders(subject.campaign, subject.out, subject.subfolder);
    return memory;
  }

  bool StartJob() {
    Subject* const subject = ChooseSubject();
    if (subject == nullptr) return false;
    Mapping<LastInput>& memory = FreeMemoryOf(*subject);
    memory->should_stop = memory->has_loaded_corpus = false;
    memory->supervisor = getpid();
    FuzzingJob job = {subject, &memory, 0, UINT64_MAX, Clock::now(), subject->Counts().runs == 0};
    std::vector<std::string> ours = {Format("--confute_job={}", memory.file()),
                                     Format("--property={}", subject->target.property.name),
                                     "-max_total_time=0", SeedFlag(seed_, turns_++)};
    if (max_runs_ >= 0) {
      const uint64_t share =
          max_runs_ / (kTurnsOfRuns * std::max<uint64_t>(subjects_.size(), max_jobs_));
      const uint64_t runs = std::min(RunsLeft(), share + 1);
      ours.push_back(Format("-runs={}", runs));
      job.last_run = memory->runs + runs;
    }
    if (flags_.Paths().empty()) ours.push_back(subject->campaign.corpus_folder());
    std::vector<std::string> arguments(command_line_.begin(), command_line_.end());
    arguments.insert(absl::c_find(arguments, kLastFlag), ours.begin(), ours.end());
    job.pid = Spawn("/proc/self/exe", std::move(arguments), {{log_.writer.get(), STDERR_FILENO}});
    if (job.pid == 0) throw SystemError("cannot start a job");
    ++subject->running_jobs;
    jobs_.push_back(job);
    return true;
  }

  // A job ends its turn only between two runs, so that a hang is still found.
  void EndTurnIfDue(FuzzingJob& job) const {
    LastInput& memory = **job.memory;
    const Clock::time_point now = Clock::now();
    if (memory.has_loaded_corpus && !job.end_of_turn)
      job.end_of_turn = now + std::max(Turn(), kFuzzingPerStart * (now - job.start));
    if (MustStopNow() || (IsTimeUp() && !job.is_first_turn) ||
        ((subjects_.size() > 1 || IsTimeUp()) && job.end_of_turn && now >= *job.end_of_turn))
      memory.should_stop = true;
    if (MustStopNow() && !std::exchange(job.was_signalled, true)) kill(job.pid, SIGTERM);
  }

  bool Reap(const FuzzingJob& job) {
    int status = 0;
    if (waitpid(job.pid, &status, WNOHANG) == 0) return false;
    --job.subject->running_jobs;
    if (status != 0 && !job.was_signalled) {
      job.subject->error = Format(
          "{} was not fuzzed to the end, since its job {}", job.subject->target.property.name,
          WIFSIGNALED(status) ? Format("was ended by signal {}", WTERMSIG(status))
                              : "stopped with the error in the log");
    }
    return true;
  }

  // Each job repeats the warnings of the last, so a line is printed only once.
  bool ReadLog(int timeout_ms) {
    char buffer[4096];
    if (PollForInput(log_.reader.get(), timeout_ms) <= 0) return false;
    partial_line_.append(buffer, static_cast<size_t>(std::max<ssize_t>(
                                     read(log_.reader.get(), buffer, sizeof(buffer)), 0)));
    for (size_t end = 0; (end = partial_line_.find('\n')) != std::string::npos;
         partial_line_.erase(0, end + 1)) {
      const std::string_view line = std::string_view(partial_line_).substr(0, end + 1);
      if (printed_.insert(HashBytes(line)).second) status_.Print(line);
    }
    return true;
  }

  std::list<Subject>& subjects_;
  const Flags& flags_;
  std::span<char* const> command_line_;
  CampaignStatus& status_;
  unsigned max_jobs_;
  uint64_t seed_;
  std::optional<Duration> time_limit_;
  int64_t max_runs_;
  Clock::time_point start_ = Clock::now();
  Pipe log_ = MakePipe();
  std::string partial_line_;
  std::set<uint64_t> printed_;
  std::vector<FuzzingJob> jobs_;
  uint64_t turns_ = 0;
};

void CheckArgumentsOfJobs(const Flags& flags, bool has_several_properties) {
  CheckHuntArguments(flags);
  if (!has_several_properties) return;
  if (!flags.Paths().empty() || !flags.samples.empty() || flags.EngineNumber("fork") > 0 ||
      flags.EngineNumber("jobs") > 0) {
    throw Error(
        "a corpus, --samples, -fork and -jobs are for one property; choose it with "
        "--property=NAME. With --keep_going and --out=DIR, each property has its own corpus, in "
        "DIR/campaign/NAME/corpus");
  }
}

}  // namespace

bool NeedsJobs(const Flags& flags) {
  return flags.mode == Mode::kHunt && !flags.job_memory &&
         (LeavesPropertyOpen(flags) || (flags.keep_going && flags.jobs > 1U));
}

int RunJobs(std::vector<Target> targets, std::span<char* const> command_line) {
  // A worker that was restarted for a property with threads goes no further than this.
  for (const Target& target : targets) {
    if (AwaitedRestartPoint() == target.property.name)
      SetUpForWorkers(target.property, target.property.name);
  }
  const Flags flags = targets.front().flags;
  CheckArgumentsOfJobs(flags, targets.size() > 1);
  PrepareOutputs(targets.front());
  std::list<Subject> subjects;
  std::vector<Campaign*> campaigns;
  for (Target& chosen : targets) {
    Subject& subject = subjects.emplace_back(std::move(chosen), targets.size() > 1);
    campaigns.push_back(&subject.campaign);
    Target& target = subject.target;
    WithFixtures(target, [&] {
      LoadSamples(target);
      target.failing_regressions = RunRegressions(target, /*starts_fuzzing=*/true);
    });
    if (!target.failing_regressions.empty() && !flags.keep_going) return kFailureExitCode;
  }

  CampaignStatus status(campaigns);
  JobSupervisor(subjects, command_line, status).Run();
  status.Finish();
  CampaignEnd end;
  for (Subject& subject : subjects) {
    Target& target = subject.target;
    // Shrunk files go beside the crash files.
    if (!subject.subfolder.empty() && !subject.campaign.Failures().empty())
      PrepareFolder(target.flags.out.emplace(JoinPath(subject.out, subject.subfolder)));
    WithFixtures(
        target, [&] { end.Add(target, subject.campaign, subject.SampledInputs(), subject.error); });
  }
  return end.Finish(flags);
}

}  // namespace confute::internal
