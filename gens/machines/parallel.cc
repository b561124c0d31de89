// Runs a parallel program, notes when each call began and ended, and looks for an order of the
// calls that the model allows.

#include <confute/internal/feedback.h>
#include <confute/internal/machine.h>
#include <confute/internal/trace.h>

#include <algorithm>
#include <atomic>
#include <map>

#include "absl/container/inlined_vector.h"
#include "engine/support/format.h"
#include "engine/support/limits.h"
#include "gens/machines/kept_results.h"
#include "gens/machines/sequential.h"
#include "gens/machines/wording.h"

namespace confute::internal {
namespace {

// Models have no hash, so a new state is compared only with the latest.
constexpr size_t kStatesToCompare = 64;

// The threads' calls, and then the suffix's.
class CallRecord final : public ThreadWork {
 public:
  CallRecord(const BoundProgram& program, Pace pace) : program_(program), pace_(pace) {
    for (size_t thread = 0; thread < ThreadCount(); ++thread) {
      first_calls_.push_back(calls_.size());
      for (const auto& action : program.threads[thread]) Add(thread, *action);
    }
  }

  size_t ThreadCount() const override { return program_.threads.size(); }
  size_t CallCount(size_t thread) const override { return program_.threads[thread].size(); }

  void Begin(size_t thread, size_t call) override {
    const size_t index = first_calls_[thread] + call;
    if (pace_ == Pace::kScheduled && IsTracing()) TraceEvent(index, /*is_start=*/true);
    times_[index].start = Tick();
  }
  void Call(size_t thread, size_t call) override { program_.threads[thread][call]->Run(); }
  void End(size_t thread, size_t call) override {
    const size_t index = first_calls_[thread] + call;
    times_[index].end = Tick();
    if (pace_ == Pace::kScheduled && IsTracing()) TraceEvent(index, /*is_start=*/false);
  }

  // Free threads must not meet in the trace, so theirs is written afterwards.
  void TraceFreeThreads() {
    std::map<uint64_t, size_t> events;
    for (size_t i = 0; i < times_.size(); ++i) events[times_[i].start] = events[times_[i].end] = i;
    for (const auto& [time, index] : events) TraceEvent(index, time == times_[index].start);
  }

  // Leaves each thread's own order, and that the suffix comes last.
  void ForgetTimes() {
    for (CallTimes& call : times_) call.start = call.end = 0;
    Tick();
  }

  void RunSuffix() {
    for (const auto& action : program_.suffix) {
      if (IsTracing()) Trace(kMainThread, TextOfCall(*action));
      RunOnMainThread(pace_, [&] { action->Run(); });
      if (IsTracing()) ExtendTrace(TextOfResult(*action));
      AddLast(action.get());
    }
  }

  // Null stands for the invariant.
  void AddLast(AnyCall* action) {
    calls_.push_back(action);
    times_.push_back({kMainThread, Tick(), Tick()});
  }

  Pace pace() const { return pace_; }
  std::span<AnyCall* const> calls() const { return calls_; }
  std::span<const CallTimes> times() const { return times_; }

 private:
  void Add(size_t thread, AnyCall& action) {
    calls_.push_back(&action);
    times_.push_back({.thread = thread});
  }

  // The fences order the clock with the calls, and yet hide no race from ThreadSanitizer.
  uint64_t Tick() {
    if (pace_ == Pace::kFree) std::atomic_thread_fence(std::memory_order_seq_cst);
    const uint64_t time = clock_.fetch_add(1, std::memory_order_relaxed);
    if (pace_ == Pace::kFree) std::atomic_thread_fence(std::memory_order_seq_cst);
    return time;
  }

  void TraceEvent(size_t index, bool is_start) {
    const AnyCall& action = *calls_[index];
    if (is_start) {
      Trace(times_[index].thread, TextOfCall(action));
      last_start_ = {index, TraceLength()};
    } else if (last_start_ == std::pair(index, TraceLength())) {
      ExtendTrace(TextOfResult(action));
    } else {
      const std::string result = TextOfResult(action);
      Trace(times_[index].thread, result.empty() ? "  returns" : " " + result);
    }
  }

  const BoundProgram& program_;
  Pace pace_;
  absl::InlinedVector<size_t, kMaxThreads> first_calls_;
  absl::InlinedVector<AnyCall*, 32> calls_;
  absl::InlinedVector<CallTimes, 32> times_;
  std::atomic<uint64_t> clock_ = 0;
  std::pair<size_t, size_t> last_start_;  // The call, and the trace's length just after.
};

class ModelSpecification final : public Specification {
 public:
  ModelSpecification(const Subject& subject, std::unique_ptr<AnyModel> start,
                     const CallRecord& record)
      : subject_(subject), calls_(record.calls()), pace_(record.pace()) {
    states_.push_back(std::move(start));
  }

  void Step(StateId state, size_t call, std::vector<StateId>& next) override {
    const AnyCall* const action = calls_[call];
    if (action == nullptr) {
      if (HoldsInvariant(state, nullptr)) next.push_back(state);
    } else if (action->CanTakeEffect(*states_[state])) {
      std::unique_ptr<AnyModel> after = states_[state]->Copy();
      if (Rehearse([&] { return action->Advance(*after, nullptr); }, nullptr))
        next.push_back(Intern(std::move(after)));
    }
  }

  std::string ThreadText(uint64_t thread) override {
    return thread == kMainThread ? "afterwards" : Specification::ThreadText(thread);
  }
  std::string CallText(size_t call) override {
    if (calls_[call] == nullptr) return "the invariant";
    return TextOfCall(*calls_[call]) + TextOfResult(*calls_[call]);
  }
  std::string StateText(StateId state) override { return TextOfModel(*states_[state]); }
  std::string WhyNot(StateId state, size_t call) override {
    if (calls_[call] != nullptr) return TextOfObjection(*calls_[call], *states_[state]);
    std::string failed_check;
    HoldsInvariant(state, &failed_check);
    return failed_check.empty() ? "it is false" : "it fails the " + failed_check;
  }

  const AnyModel& model(StateId state) const { return *states_[state]; }

 private:
  bool HoldsInvariant(StateId state, std::string* failed_check) const {
    const auto invariant = [&] {
      return subject_.holds_invariant(*states_[state], subject_.system);
    };
    bool holds = false;
    RunOnMainThread(pace_, [&] { holds = Rehearse(invariant, failed_check); });
    return holds;
  }

  StateId Intern(std::unique_ptr<AnyModel> model) {
    const size_t count = states_.size();
    for (size_t id = count - std::min(count, kStatesToCompare); id < count; ++id) {
      if (states_[id]->Equals(*model)) return static_cast<StateId>(id);
    }
    states_.push_back(std::move(model));
    return static_cast<StateId>(count);
  }

  const Subject& subject_;
  std::span<AnyCall* const> calls_;
  Pace pace_;
  absl::InlinedVector<std::unique_ptr<AnyModel>, 32> states_;
};

void Judge(const Subject& subject, std::unique_ptr<AnyModel> start, CallRecord& record,
           Consistency consistency) {
  if (consistency == Consistency::kSequential) record.ForgetTimes();
  record.RunSuffix();
  const std::span<CommandTally> tallies = TalliesOf(subject.names);
  for (const AnyCall* call : record.calls()) ++tallies[call->Index()].runs;
  if (subject.holds_invariant != nullptr) record.AddLast(nullptr);

  ModelSpecification specification(subject, std::move(start), record);
  const OrderingOptions options = {.max_steps = kMaxStepsToOrderAProgram};
  const Ordering ordering = FindOrder(record.times(), specification, options);
  if (ordering.outcome == Ordering::Outcome::kFound) {
    return specification.model(ordering.state).Classify();
  }
  if (ordering.outcome == Ordering::Outcome::kUnknown) {
    AbandonCase("its calls have too many orders to check", subject.unwinding);
  }
  std::string why = ExplainNoOrder(record.times(), specification, options, ordering);
  if (why.ends_with('\n')) why.pop_back();
  if (IsTracing()) Trace(kMainThread, "\n" + std::exchange(why, ""));
  FailProgram(
      subject,
      record.pace() == Pace::kFree
          ? "no order of the calls fits the model (the threads ran freely, so it may not repeat)"
          : "no order of the calls fits the model",
      why);
}

}  // namespace

void RunParallel(const Subject& subject, const BoundProgram& program,
                 std::span<const Switch> schedule, Consistency consistency) {
  const KeptResults results;
  const ScheduleSeries series;
  std::unique_ptr<AnyModel> model = RunSteps(subject, program.prefix, Pace::kScheduled);
  CallRecord record(program, Pace::kScheduled);
  RunScheduled(record, schedule);
  Judge(subject, std::move(model), record, consistency);
}

void RunParallelFreely(const Subject& subject, const BoundProgram& program,
                       Consistency consistency) {
  const KeptResults results;
  std::unique_ptr<AnyModel> model = RunSteps(subject, program.prefix, Pace::kFree);
  CallRecord record(program, Pace::kFree);
  RunFreely(record);
  if (IsTracing()) record.TraceFreeThreads();
  Judge(subject, std::move(model), record, consistency);
}

}  // namespace confute::internal
