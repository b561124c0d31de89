#include "engine/triage/triage.h"

#include <sys/stat.h>

#include <algorithm>
#include <atomic>
#include <iterator>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <tuple>

#include "absl/algorithm/container.h"
#include "absl/functional/function_ref.h"
#include "engine/diagnose/merge.h"
#include "engine/process/interrupt.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/job_pool.h"
#include "engine/support/sha1.h"
#include "engine/triage/causes.h"
#include "engine/triage/journal.h"
#include "engine/triage/triage_job.h"

namespace confute::internal {
namespace {

using std::chrono::seconds;

// A failure that this many inputs showed on every run is taken not to be flaky.
constexpr int kInputsToBeSteady = 30;
// An input gets this many replays to repeat its result with no other job running.
constexpr int kReplaysAlone = 3;

// Each failure's inputs are reduced for this long even if they reach no new edges, in case edges
// cannot tell its causes apart. Inputs with new edges are reduced for longer.
constexpr Duration kReductionTimeForAny = seconds(3);
constexpr Duration kReductionTimeForNewEdges = seconds(10);
constexpr int kReductionsPerNewEdgeSet = 2;
// Each round may find causes that make the inputs of earlier ones ambiguous.
constexpr int kReductionRounds = 3;

// One distinct input, which several files may hold.
struct Input {
  std::string digest;
  std::vector<std::string> files;
  size_t size = 0;
  ReplayResult replayed;
  const ReducedFailure* reduced = nullptr;
};

// The inputs with the same failure id and the same verdict from the second build.
struct Group {
  std::vector<Input*> inputs;
  std::optional<Causes> causes;
  Duration reduction_time{};
  std::map<EdgeSet, int> reductions_by_new_edges;

  const ReplayResult& replayed() const { return inputs.front()->replayed; }
};

// The inputs of one bug.
struct BugInputs {
  const Group* group;
  const Cause* cause;
  std::vector<const Input*> inputs = {};
};

struct ShrunkRecord {
  auto Fields() { return std::tie(input, calls); }
  std::string input;
  ShrinkCalls calls;
};

// The name depends on the builds and the limits, because saved results are valid only for those.
std::string JournalPath(const Property& property, const TriagePlan& plan) {
  const DiagnosisOptions& options = plan.options;
  std::string identity =
      Format("{} {} {} {} {}", property.name, options.time_limit.count(),
             options.memory.resident_mb, options.memory.allocation_mb, options.check_leaks);
  for (const std::string& program : {std::string("/proc/self/exe"),
                                     plan.second_build.empty() ? "" : plan.second_build.front()}) {
    struct stat status {};
    stat(program.c_str(), &status);
    identity += Format(" {} {}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
  }
  return JoinPath(options.out_folder,
                  std::string(kJournalPrefix) + Sha1Hex(identity).substr(0, 12));
}

// Each job forks its runners, so this must be called before there are any threads.
std::vector<std::unique_ptr<TriageJob>> StartJobs(const Property& property,
                                                  const TriagePlan& plan) {
  std::vector<std::unique_ptr<TriageJob>> jobs(
      std::clamp<size_t>(plan.inputs.files.size(), 1, plan.options.jobs));
  for (auto& job : jobs) job = std::make_unique<TriageJob>(property, plan);
  return jobs;
}

std::string ProgressBar(std::string_view activity, size_t done, size_t count) {
  constexpr size_t kWidth = 24;
  return Format("[{:.<{}}] {}/{} {}", std::string(kWidth * done / count, '#'), kWidth, done, count,
                activity);
}

class Triager {
 public:
  Triager(const Property& property, const TriagePlan& plan)
      : plan_(plan), jobs_(StartJobs(property, plan)), journal_(JournalPath(property, plan)) {
    triage_.unreadable = plan.inputs.unreadable;
    triage_.input_count = plan.inputs.files.size() + plan.inputs.unreadable.size();
    if (!plan.second_build.empty()) triage_.second_build = plan.second_build.front();
    if (journal_.has_earlier_work())
      plan.options.on_status("going on from where the last triage stopped", true);
  }

  std::optional<Triage> Run() {
    ReadInputs();
    ReplayInputs();
    if (IsInterrupted()) return std::nullopt;
    FormGroups();
    FindCauses();
    if (IsInterrupted()) return std::nullopt;
    DiagnoseCauses();
    AddUnreproduced();
    if (IsInterrupted()) return std::nullopt;
    journal_.Delete();
    return std::move(triage_);
  }

 private:
  // Whether the cases of two jobs have used the same file.
  bool JobsShareFiles() const {
    for (size_t job = 1; job < jobs_.size(); ++job) {
      for (size_t other = 0; other < job; ++other) {
        if (jobs_[job]->files().SharesNameWith(jobs_[other]->files())) return true;
      }
    }
    return false;
  }

  // Calls `step` for each index below `count`, until Ctrl-C, and shows a progress bar.
  void ForEach(std::string_view activity, size_t count,
               absl::FunctionRef<void(TriageJob&, size_t)> step, bool is_serial = false) {
    if (count == 0 || IsInterrupted()) return;
    std::atomic<size_t> next = 0;
    size_t done = 0;
    plan_.options.on_status(ProgressBar(activity, done, count), true);
    RunJobPool(is_serial || JobsShareFiles() ? 1 : jobs_.size(), [&](size_t job) {
      const size_t index = next++;
      if (index >= count || IsInterrupted()) return false;
      step(*jobs_[job], index);
      const std::lock_guard lock(mutex_);
      plan_.options.on_status(ProgressBar(activity, ++done, count), false);
      return true;
    });
  }

  void ReadInputs() {
    std::map<std::string, Input> by_digest;
    for (const std::string& file : plan_.inputs.files) {
      try {
        const std::string content = plan_.samples.ReadInput(file);
        Input& input = by_digest[Sha1Hex(content)];
        input.files.push_back(file);
        input.size = content.size();
      } catch (const Error& error) {
        triage_.unreadable.push_back({file, error.what()});
      }
    }
    // Sorting by digest makes any prefix of the inputs a fair sample.
    for (auto& [digest, input] : by_digest) inputs_.emplace_back(std::move(input)).digest = digest;
  }

  std::string ContentOf(const Input& input) const {
    std::string content = plan_.samples.ReadInput(input.files.front());
    if (Sha1Hex(content) == input.digest) return content;
    throw Error(Format("{} changed during the triage; run it again to go on", input.files.front()));
  }

  // Takes a step's result from the journal, or else makes it and saves it there.
  template <class Record, class Make>
  std::optional<Record> LoadOrCompute(const std::string& key, TriageJob& job, Make make) {
    if (std::optional<Record> known = journal_.Find<Record>(key)) return known;
    Record record = make();
    if (IsInterrupted()) return std::nullopt;
    LearnPassingEdges(job);
    journal_.Save(key, record);
    return record;
  }

  void LearnPassingEdges(const TriageJob& job) {
    const EdgeSet edges = job.PassingEdges();
    const std::lock_guard lock(mutex_);
    if (Includes(passing_, edges)) return;
    passing_ = Union(passing_, edges);
    journal_.Save("passing", passing_);
  }

  void ReplayInputs() {
    passing_ = journal_.Find<EdgeSet>("passing").value_or(EdgeSet());
    std::optional<bool> jobs_interfere = journal_.Find<bool>("jobs");
    if (!jobs_interfere.value_or(false)) ReplayEach("running the inputs", "run ");
    if (!jobs_interfere.has_value()) {
      jobs_interfere = jobs_.size() > 1 && (JobsShareFiles() || DoesAnyDifferAlone());
      if (IsInterrupted()) return;
      if (*jobs_interfere) journal_.Save("passing", passing_ = {});
      journal_.Save("jobs", *jobs_interfere);
    }
    if (!*jobs_interfere) return;
    // Even a result that looked steady may be wrong, so all inputs run again.
    jobs_.resize(1);
    jobs_.front()->ForgetPassingEdges();
    ReplayEach("running the inputs one at a time, since jobs disturb each other", "run alone ");
  }

  // Jobs may interfere in ways that no hook sees, such as through a port. So each flaky input, and
  // one input of each failure, runs again with no other job running.
  bool DoesAnyDifferAlone() {
    std::vector<const Input*> to_recheck;
    std::set<std::string> ids;
    for (const Input& input : inputs_) {
      const auto& [rate, failure, edges, second] = input.replayed;
      if (rate.failures == 0) continue;
      if (!rate.always() || (!IsSlowToFail(failure) && ids.insert(failure.id).second))
        to_recheck.push_back(&input);
    }
    bool differs = false;
    const auto recheck = [&](TriageJob& job, size_t index) {
      differs = differs || !IsSameAlone(job, *to_recheck[index]);
    };
    ForEach("running some inputs alone", to_recheck.size(), recheck, /*is_serial=*/true);
    return differs;
  }

  bool IsSameAlone(TriageJob& job, const Input& input) const {
    const ReplayResult& first = input.replayed;
    const auto is_steady = [&](const Failure& /*failure*/) { return first.rate.always(); };
    for (int i = 0; i < kReplaysAlone; ++i) {
      const ReplayResult again = job.Replay(ContentOf(input), is_steady);
      if (again.failure.id == first.failure.id && again.rate.always() == first.rate.always())
        return true;
    }
    return false;
  }

  void ReplayEach(std::string_view activity, const std::string& key_prefix) {
    std::map<std::string, int> steady_inputs;  // Far below zero once a failure has flaked.
    const auto is_steady = [&](const Failure& failure) {
      const std::lock_guard lock(mutex_);
      return steady_inputs[failure.id] >= kInputsToBeSteady;
    };
    ForEach(activity, inputs_.size(), [&](TriageJob& job, size_t index) {
      Input& input = inputs_[index];
      const auto replayed = LoadOrCompute<ReplayResult>(
          key_prefix + input.digest, job, [&] { return job.Replay(ContentOf(input), is_steady); });
      if (!replayed) return;
      input.replayed = *replayed;
      const std::lock_guard lock(mutex_);
      int& steady = steady_inputs[replayed->failure.id];
      steady = replayed->rate.always() ? steady + 1 : INT32_MIN;
    });
  }

  void FormGroups() {
    for (Input& input : inputs_) {
      const auto& [rate, failure, edges, second] = input.replayed;
      if (rate.always()) {
        groups_[{failure.id, second.verdict}].inputs.push_back(&input);
        continue;
      }
      for (const std::string& file : input.files) {
        rate.failures == 0 ? triage_.passing.push_back(file)
                           : triage_.flaky.push_back({file, rate, failure});
      }
    }
    absl::c_sort(triage_.passing);
    for (auto& [key, group] : groups_) {
      EdgeSet common = group.replayed().edges;
      for (const Input* input : group.inputs) common = Intersection(common, input->replayed.edges);
      group.causes.emplace(group.replayed().failure, std::move(common));
    }
  }

  bool NeedsReducing(Group& group, const Input& input) {
    if (journal_.Has("reduce " + input.digest)) return true;
    const std::lock_guard lock(mutex_);
    group.causes->Update(passing_);
    const EdgeSet& edges = input.replayed.edges;
    const bool has_time = group.reduction_time < kReductionTimeForNewEdges;
    const bool is_ambiguous = group.causes->Candidates(edges).size() != 1;
    if (group.reduction_time < kReductionTimeForAny) return true;
    if (is_ambiguous && (has_time || group.causes->all().size() > 1)) return true;
    const EdgeSet new_edges = Difference(Difference(edges, passing_), group.causes->known_edges());
    return !new_edges.empty() && has_time &&
           ++group.reductions_by_new_edges[new_edges] <= kReductionsPerNewEdgeSet;
  }

  void FindCauses() {
    std::vector<std::pair<Group*, Input*>> work;
    for (Input& input : inputs_) {
      const ReplayResult& replayed = input.replayed;
      if (!replayed.rate.always() || !IsOracle(replayed.failure.kind)) continue;
      work.emplace_back(&groups_.at({replayed.failure.id, replayed.second.verdict}), &input);
    }
    if (work.empty()) return;
    ForEach("learning what passing runs reach", jobs_.size(), [&](TriageJob& job, size_t index) {
      LoadOrCompute<bool>(Format("sample {}", index), job, [&] {
        job.SampleRandomCases(Combine(plan_.options.seed, index));
        return true;
      });
    });
    for (int round = 0; round < kReductionRounds; ++round) {
      ForEach("looking for different causes of one failure", work.size(),
              [&](TriageJob& job, size_t index) {
                const auto [group, input] = work[index];
                if (NeedsReducing(*group, *input)) Reduce(job, *group, *input);
              });
      std::erase_if(work, [&](const auto& item) {
        return item.second->reduced != nullptr || !NeedsReducing(*item.first, *item.second);
      });
    }
  }

  void Reduce(TriageJob& job, Group& group, Input& input) {
    std::optional<ReducedFailure> reduced = LoadOrCompute<ReducedFailure>(
        "reduce " + input.digest, job,
        [&] { return job.Reduce(ContentOf(input), input.replayed, *group.causes); });
    if (!reduced) return;
    const std::lock_guard lock(mutex_);
    group.reduction_time += reduced->time;
    input.reduced = &group.causes->Add(*reduced);
  }

  std::vector<BugInputs> SplitByCause() {
    std::vector<BugInputs> parts;
    for (auto& [key, group] : groups_) {
      Causes& causes = *group.causes;
      causes.Update(passing_);
      const size_t first = parts.size();
      for (const Cause& cause : causes.all()) parts.push_back({&group, &cause});
      if (causes.all().empty()) parts.push_back({&group, nullptr});
      for (const Input* input : group.inputs) {
        const std::vector<size_t> candidates = input->reduced != nullptr
                                                   ? std::vector{causes.IndexOf(*input->reduced)}
                                                   : causes.Candidates(input->replayed.edges);
        parts[first + (candidates.empty() ? 0 : candidates.front())].inputs.push_back(input);
      }
    }
    return parts;
  }

  void DiagnoseCauses() {
    const std::vector<BugInputs> parts = SplitByCause();
    std::vector<Bug>& bugs = triage_.bugs;
    bugs.resize(parts.size());
    for (const auto& job : jobs_)
      job->diagnoser().SetKnownFiles([this] { return std::span(triage_.passing); });
    ForEach("shrinking and explaining", parts.size(),
            [&](TriageJob& job, size_t index) { bugs[index] = Diagnose(job, parts[index]); });
    MergeDuplicates(bugs);
    absl::c_stable_sort(
        bugs, [](const Bug& a, const Bug& b) { return a.inputs.size() > b.inputs.size(); });
    std::map<std::string, int> seen;
    for (Bug& bug : bugs) {
      if (const int count = ++seen[bug.failure.id]; count > 1)
        bug.failure.id += Format("-{}", count);
    }
  }

  // Adds the failures of the hunt that no input has shown again.
  void AddUnreproduced() {
    Diagnoser& diagnoser = jobs_.front()->diagnoser();
    for (SeenFailure seen : plan_.seen) {
      const auto shows_it = [&](const Input& input) {
        return input.replayed.failure.id == seen.failure.id;
      };
      if (IsInterrupted() || absl::c_any_of(inputs_, shows_it)) continue;
      const auto own = absl::c_find_if(inputs_, [&](const Input& input) {
        return absl::c_linear_search(input.files, seen.file);
      });
      seen.input = ReadFile(seen.file);
      diagnoser.AddIfNotReproduced(seen, own == inputs_.end() ? Failure() : own->replayed.failure);
    }
    for (Bug& bug : diagnoser.Run()) {
      // A file that now fails in another way is already listed there.
      if (std::erase(triage_.passing, bug.file) == 0) bug.inputs.clear();
      triage_.bugs.push_back(std::move(bug));
    }
  }

  Bug Diagnose(TriageJob& job, const BugInputs& part) {
    const ReplayResult& replayed = part.group->replayed();
    const auto diagnose = [&](std::string_view input, const Cause* cause, Shrinking shrinking) {
      return job.Diagnose(input, replayed, *part.group->causes, cause, shrinking);
    };
    const Input& smallest =
        **absl::c_min_element(part.inputs, [](auto* a, auto* b) { return a->size < b->size; });
    const std::string key = "shrink " + smallest.digest;

    std::optional<Bug> bug;
    if (const auto earlier = journal_.Find<ShrunkRecord>(key)) {
      bug = diagnose(earlier->input, part.cause, Shrinking::kDone);
      if (bug) bug->calls = earlier->calls;
    }
    if (!bug && part.cause != nullptr) {
      bug = diagnose(part.cause->simplest().input, part.cause, Shrinking::kToDo);
      if (bug) bug->calls.last_gain += part.cause->simplest().calls;
      if (bug) bug->calls.total += part.cause->simplest().calls;
    }
    // The reduction shared a process with other cases, so its result may not fail in a fresh one.
    if (!bug) bug = diagnose(ContentOf(smallest), nullptr, Shrinking::kToDo);
    if (!bug) {
      bug = job.diagnoser().Unreproduced(
          {smallest.files.front(), replayed.failure, ContentOf(smallest)});
    }
    if (!bug->save_error.empty()) throw Error(bug->save_error);
    if (ShrunkRecord record = {bug->input, bug->calls}; bug->is_finished)
      journal_.Save(key, record);

    bug->inputs.clear();
    for (const Input* input : part.inputs)
      absl::c_copy(input->files, std::back_inserter(bug->inputs));
    absl::c_sort(bug->inputs);
    if (!plan_.second_build.empty()) bug->second = replayed.second;
    return std::move(*bug);
  }

  const TriagePlan& plan_;
  std::vector<std::unique_ptr<TriageJob>> jobs_;
  Journal journal_;
  Triage triage_;
  std::vector<Input> inputs_;
  std::map<std::pair<std::string, SecondBuildResult::Verdict>, Group> groups_;
  std::mutex mutex_;  // Guards the passing edges, the progress bar, and the groups while reducing.
  EdgeSet passing_;
};

}  // namespace

std::optional<Triage> RunTriage(const Property& property, const TriagePlan& plan) {
  return Triager(property, plan).Run();
}

}  // namespace confute::internal
