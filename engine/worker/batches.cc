#include "engine/worker/batches.h"

#include <variant>

#include "engine/choice/pacing.h"
#include "engine/codec/decoder.h"
#include "engine/run/children.h"

namespace confute::internal {
namespace {

Verdict RunCaseOfSweep(const Sweep& sweep, uint64_t index, WorkerMemory& memory,
                       CaseExecutor& executor) {
  if (sweep.order == Sweep::Order::kEnumerated)
    return executor.Run<EnumeratingSupplier>(memory.enumerator);
  if (index == 0) return executor.Run<Decoder>("");
  Random random(Combine(sweep.seed, index));
  // In a sweep with a `first_index`, each case must depend on its index alone.
  if (!sweep.first_index && CanAvoidRepeats(memory.tally.passed, memory.tally.rejected)) {
    const RandomStyle style = StyleOfCaseInRun(index, random);
    return executor.Run<UntriedSupplier>(random.Next(), style, memory.tried_cases,
                                         memory.recording);
  }
  const RandomStyle style = StyleOfCase(index, random);
  return executor.Run<RandomSupplier>(random.Next(), style);
}

Verdict RunSweep(const Sweep& sweep, WorkerMemory& memory, CaseExecutor& executor) {
  SweepTally& tally = memory.tally;
  if (memory.feedback.command_count > 0) feedback = memory.feedback;
  const TaskCounts of_set_up = memory.options.fresh ? CountTasks() : TaskCounts();
  const Clock::time_point start = Clock::now();
  for (uint64_t i = 0; i < sweep.max_tries && !executor.must_end(); ++i) {
    if (sweep.order == Sweep::Order::kEnumerated && !memory.enumerator.Advance()) break;
    ++feedback.current_case;
    const uint64_t index = sweep.first_index ? *sweep.first_index + i : tally.tried;
    ++tally.tried;
    const Verdict verdict = RunCaseOfSweep(sweep, index, memory, executor);
    if (verdict == Verdict::kFailed) return verdict;
    const char* const unverified_reason = TakeUnverifiedReason();
    if (unverified_reason != nullptr) tally.unverified_reason = unverified_reason;
    if (memory.options.fresh && tally.unverified_reason == nullptr)
      tally.unverified_reason = AwaitTasksOfCase(of_set_up);
    if (sweep.order == Sweep::Order::kRandom && unverified_reason == nullptr)
      memory.tried_cases.Add(memory.recording.view());
    ++(verdict == Verdict::kPassed    ? tally.passed
       : verdict == Verdict::kSkipped ? tally.repeats
                                      : tally.rejected);
    if (verdict == Verdict::kRejected) tally.reject_reason = memory.reject_reason;
    if (Clock::now() - start >= sweep.max_time) break;
  }
  if (feedback.command_count > 0) memory.feedback = feedback;
  return Verdict::kPassed;
}

Verdict RunSearch(const Search& search, const Tree& bound, CaseExecutor& executor) {
  const Clock::time_point start = Clock::now();
  for (uint64_t i = 0; i < search.max_tries && Clock::now() - start < search.max_time; ++i) {
    Random random(Combine(search.seed, search.first_index + i));
    const Proposal proposal = search.propose(bound, search.first_index + i, random);
    const Verdict verdict = executor.Run<ReplaySupplier>(proposal.script, proposal.replay);
    if (verdict == Verdict::kFailed) return verdict;
    if (executor.must_end()) break;
  }
  return Verdict::kPassed;
}

}  // namespace

Verdict RunPostedBatch(WorkerMemory& memory, CaseExecutor& executor) {
  if (const auto* sweep = std::get_if<Sweep>(&memory.batch))
    return RunSweep(*sweep, memory, executor);
  return RunSearch(std::get<Search>(memory.batch), Tree(Case(memory.bound.view())), executor);
}

}  // namespace confute::internal
