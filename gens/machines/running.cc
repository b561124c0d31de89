// Runs programs and checks them against the model. Sequential steps are checked one by one. For a
// parallel program, this records when each call began and ended, and then looks for an order of the
// calls that the model allows.

#include <confute/internal/feedback.h>
#include <confute/internal/machine.h>
#include <confute/internal/scheduler.h>
#include <confute/internal/trace.h>
#include <confute/ref.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "engine/support/format.h"
#include "engine/support/limits.h"
#include "gens/machines/kept_results.h"

namespace confute::internal {
namespace {

enum class ThreadMode : uint8_t { kScheduled, kFree };

// Calls into the system from the property's own thread.
template <class Call>
void RunOnMainThread(ThreadMode mode, const Call& call) {
  mode == ThreadMode::kScheduled ? RunAlone(call) : call();
}

// Only a traced run prints, so printers must have no scheduling points.
std::string TextOfCall(const AnyCall& call) {
  const Step unscheduled;
  Printer printer;
  call.PrintCall(printer);
  return printer.text();
}

std::string TextOfResult(const AnyCall& call) {
  const Step unscheduled;
  if (call.HasThrown()) return " throws";
  Printer printer;
  call.PrintResult(printer);
  return printer.text().empty() ? "" : " -> " + printer.text();
}

std::string TextOfModel(const AnyModel& model) {
  const Step unscheduled;
  Printer printer;
  model.Print(printer);
  return printer.text();
}

std::string WhyNotAllowed(const AnyCall& call, const AnyModel& before) {
  if (!call.CanTakeEffect(before)) return "it would block, or its precondition is false";
  Printer expected;
  std::string failed_check;
  TryCondition([&] { return call.Advance(*before.Copy(), &expected); }, &failed_check);
  if (!failed_check.empty()) return "it fails the " + failed_check;
  return expected.text().empty() ? "its postcondition is false"
                                 : "the model expects " + expected.text();
}

[[noreturn]] void FailProgram(const RunContext& context, std::string_view cause,
                              std::string_view details) {
  FailCase(cause, details, context.caller.file, context.caller.line, context.unwinding);
}

void CheckState(const RunContext& context, const AnyModel& model, ThreadMode mode) {
  model.Classify();
  if (context.holds_invariant == nullptr) return;
  bool holds = false;
  RunOnMainThread(mode, [&] { holds = context.holds_invariant(model, context.system); });
  if (holds) return;
  FailProgram(context, "the model's invariant is false", "model = " + TextOfModel(model));
}

// To keep passing runs fast, the model is not copied before each step. So this replays the earlier
// steps to get the state in which `failed` ran.
[[noreturn]] void FailStep(const RunContext& context, const AnyCalls& steps,
                           const AnyCall& failed) {
  const std::unique_ptr<AnyModel> before = context.initial->Copy();
  for (auto step = steps.begin(); step->get() != &failed; ++step) {
    if ((*step)->CanTakeEffect(*before)) (*step)->Advance(*before, nullptr);
  }
  FailProgram(context, Format("{} disagrees with the model", context.names[failed.Index()]),
              Format("{}{}, but {}", TextOfCall(failed), TextOfResult(failed),
                     WhyNotAllowed(failed, *before)));
}

std::unique_ptr<AnyModel> RunSteps(const RunContext& context, const AnyCalls& steps,
                                   ThreadMode mode) {
  const std::span<CommandTally> tallies = TalliesOf(context.names);
  std::unique_ptr<AnyModel> model = context.initial->Copy();
  if (IsTracing()) Trace(kMainThread, "// model = " + TextOfModel(*model));
  CheckState(context, *model, mode);
  for (const auto& step : steps) {
    // This can happen to a pasted program whose model has since been edited.
    if (!step->CanTakeEffect(*model)) {
      if (IsTracing()) Trace(kMainThread, "// skipped: " + TextOfCall(*step));
      continue;
    }
    ++tallies[step->Index()].runs;
    if (IsTracing()) Trace(kMainThread, TextOfCall(*step));
    RunOnMainThread(mode, [&] { step->Run(); });
    if (IsTracing()) ExtendTrace(TextOfResult(*step));
    if (!step->Advance(*model, nullptr)) FailStep(context, steps, *step);
    if (IsTracing()) ExtendTrace("  // model = " + TextOfModel(*model));
    CheckState(context, *model, mode);
  }
  return model;
}

// Models have no hash, so a new state is compared with only this many recent ones.
constexpr size_t kStatesToCompare = 64;

// Runs the threads' calls and then the suffix's, and records when each began and ended.
class CallRecord final : public ThreadWork {
 public:
  CallRecord(const BoundProgram& program, ThreadMode mode) : program_(program), mode_(mode) {
    for (size_t thread = 0; thread < ThreadCount(); ++thread) {
      first_calls_.push_back(calls_.size());
      for (const auto& call : program.threads[thread]) Add(thread, *call);
    }
  }

  size_t ThreadCount() const override { return program_.threads.size(); }
  size_t CallCount(size_t thread) const override { return program_.threads[thread].size(); }

  void Begin(size_t thread, size_t number) override {
    const size_t index = first_calls_[thread] + number;
    if (mode_ == ThreadMode::kScheduled && IsTracing()) TraceEvent(index, /*is_start=*/true);
    times_[index].start = Tick();
  }
  void Call(size_t thread, size_t number) override { program_.threads[thread][number]->Run(); }
  void End(size_t thread, size_t number) override {
    const size_t index = first_calls_[thread] + number;
    times_[index].end = Tick();
    if (mode_ == ThreadMode::kScheduled && IsTracing()) TraceEvent(index, /*is_start=*/false);
  }

  // Free threads would race on the trace, so their events are written after they have ended.
  void TraceFreeThreads() {
    std::map<uint64_t, size_t> events;
    for (size_t i = 0; i < times_.size(); ++i) events[times_[i].start] = events[times_[i].end] = i;
    for (const auto& [time, index] : events) TraceEvent(index, time == times_[index].start);
  }

  // Makes all calls so far overlap. Only each thread's own order is then required, and the suffix
  // still comes last.
  void ForgetTimes() {
    for (CallTimes& call : times_) call.start = call.end = 0;
    Tick();
  }

  void RunSuffix() {
    for (const auto& call : program_.suffix) {
      if (IsTracing()) Trace(kMainThread, TextOfCall(*call));
      RunOnMainThread(mode_, [&] { call->Run(); });
      if (IsTracing()) ExtendTrace(TextOfResult(*call));
      AddLast(call.get());
    }
  }

  // Records a call that follows all others. A null call stands for the check of the invariant.
  void AddLast(AnyCall* call) {
    calls_.push_back(call);
    times_.push_back({kMainThread, Tick(), Tick()});
  }

  ThreadMode mode() const { return mode_; }
  std::span<AnyCall* const> calls() const { return calls_; }
  std::span<const CallTimes> times() const { return times_; }

 private:
  void Add(size_t thread, AnyCall& call) {
    calls_.push_back(&call);
    times_.push_back({.thread = thread});
  }

  // The fences order the clock with the calls. ThreadSanitizer ignores them, so they hide no race.
  uint64_t Tick() {
    if (mode_ == ThreadMode::kFree) std::atomic_thread_fence(std::memory_order_seq_cst);
    const uint64_t time = clock_.fetch_add(1, std::memory_order_relaxed);
    if (mode_ == ThreadMode::kFree) std::atomic_thread_fence(std::memory_order_seq_cst);
    return time;
  }

  void TraceEvent(size_t index, bool is_start) {
    const AnyCall& call = *calls_[index];
    if (is_start) {
      Trace(times_[index].thread, TextOfCall(call));
      last_start_ = {index, TraceLength()};
    } else if (last_start_ == std::pair(index, TraceLength())) {
      ExtendTrace(TextOfResult(call));
    } else {
      const std::string result = TextOfResult(call);
      Trace(times_[index].thread, result.empty() ? "  returns" : " " + result);
    }
  }

  const BoundProgram& program_;
  ThreadMode mode_;
  absl::InlinedVector<size_t, kMaxThreads> first_calls_;
  absl::InlinedVector<AnyCall*, 32> calls_;
  absl::InlinedVector<CallTimes, 32> times_;
  std::atomic<uint64_t> clock_ = 0;
  std::pair<size_t, size_t> last_start_;  // The call, and the trace's length just after.
};

class ModelSpecification final : public Specification {
 public:
  ModelSpecification(const RunContext& context, std::unique_ptr<AnyModel> start,
                     const CallRecord& record)
      : context_(context), calls_(record.calls()), mode_(record.mode()) {
    states_.push_back(std::move(start));
  }

  void Step(StateId state, size_t index, std::vector<StateId>& next) override {
    const AnyCall* const call = calls_[index];
    if (call == nullptr) {
      if (HoldsInvariant(state, nullptr)) next.push_back(state);
    } else if (call->CanTakeEffect(*states_[state])) {
      std::unique_ptr<AnyModel> after = states_[state]->Copy();
      if (TryCondition([&] { return call->Advance(*after, nullptr); }, nullptr))
        next.push_back(Intern(std::move(after)));
    }
  }

  std::string ThreadText(uint64_t thread) override {
    return thread == kMainThread ? "afterwards" : Specification::ThreadText(thread);
  }
  std::string CallText(size_t index) override {
    if (calls_[index] == nullptr) return "the invariant";
    return TextOfCall(*calls_[index]) + TextOfResult(*calls_[index]);
  }
  std::string StateText(StateId state) override { return TextOfModel(*states_[state]); }
  std::string WhyNot(StateId state, size_t index) override {
    if (calls_[index] != nullptr) return WhyNotAllowed(*calls_[index], *states_[state]);
    std::string failed_check;
    HoldsInvariant(state, &failed_check);
    return failed_check.empty() ? "it is false" : "it fails the " + failed_check;
  }

  const AnyModel& model(StateId state) const { return *states_[state]; }

 private:
  bool HoldsInvariant(StateId state, std::string* failed_check) const {
    const auto invariant = [&] {
      return context_.holds_invariant(*states_[state], context_.system);
    };
    bool holds = false;
    RunOnMainThread(mode_, [&] { holds = TryCondition(invariant, failed_check); });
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

  const RunContext& context_;
  std::span<AnyCall* const> calls_;
  ThreadMode mode_;
  absl::InlinedVector<std::unique_ptr<AnyModel>, 32> states_;
};

void CheckResults(const RunContext& context, std::unique_ptr<AnyModel> start, CallRecord& record,
                  Consistency consistency) {
  if (consistency == Consistency::kSequential) record.ForgetTimes();
  record.RunSuffix();
  const std::span<CommandTally> tallies = TalliesOf(context.names);
  for (const AnyCall* call : record.calls()) ++tallies[call->Index()].runs;
  if (context.holds_invariant != nullptr) record.AddLast(nullptr);

  ModelSpecification specification(context, std::move(start), record);
  const OrderingOptions options = {.max_steps = kMaxStepsToOrderAProgram};
  const Ordering ordering = FindOrder(record.times(), specification, options);
  if (ordering.outcome == Ordering::Outcome::kFound) {
    return specification.model(ordering.state).Classify();
  }
  if (ordering.outcome == Ordering::Outcome::kUnknown) {
    AbandonCase("its calls have too many orders to check", context.unwinding);
  }
  std::string why = ExplainNoOrder(record.times(), specification, options, ordering);
  if (why.ends_with('\n')) why.pop_back();
  if (IsTracing()) Trace(kMainThread, "\n" + std::exchange(why, ""));
  FailProgram(
      context,
      record.mode() == ThreadMode::kFree
          ? "no order of the calls fits the model (the threads ran freely, so it may not repeat)"
          : "no order of the calls fits the model",
      why);
}

}  // namespace

void KeepResult(uint8_t id, uint32_t type, void* value, void (*destroy)(void*)) {
  KeptResults::Current().Keep(id, {value, destroy, type});
}

void* KeptResult(uint8_t id, uint32_t type) {
  const KeptResults::Slot& slot = KeptResults::Current()[id];
  if (slot.type != type) {
    ReportMisuse(Format("a command uses the result {{.id = {}}}, which no command has Set", id));
  }
  return slot.value;
}

void RunSequential(const RunContext& context, const AnyCalls& steps) {
  const KeptResults results;
  RunSteps(context, steps, ThreadMode::kFree);
}

void RunParallel(const RunContext& context, const BoundProgram& program,
                 std::span<const Switch> schedule, Consistency consistency) {
  const KeptResults results;
  const ScheduleSeries series;
  const Step only_calls_are_scheduled;
  std::unique_ptr<AnyModel> model = RunSteps(context, program.prefix, ThreadMode::kScheduled);
  CallRecord record(program, ThreadMode::kScheduled);
  RunScheduled(record, schedule);
  CheckResults(context, std::move(model), record, consistency);
}

void RunParallelFreely(const RunContext& context, const BoundProgram& program,
                       Consistency consistency) {
  const KeptResults results;
  std::unique_ptr<AnyModel> model = RunSteps(context, program.prefix, ThreadMode::kFree);
  CallRecord record(program, ThreadMode::kFree);
  RunFreely(record);
  if (IsTracing()) record.TraceFreeThreads();
  CheckResults(context, std::move(model), record, consistency);
}

}  // namespace confute::internal
