#include "engine/shrink/shrink_state.h"

#include <utility>

#include "engine/choice/size.h"
#include "engine/process/interrupt.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxNearMisses = 256;
constexpr size_t kMaxNearMissLength = 4096;

}  // namespace

ShrinkState::ShrinkState(Runner& runner, const Goal& goal, const AttemptOptions& attempts,
                         Case start, Clock::time_point deadline)
    : runner_(runner), goal_(goal), deadline_(deadline) {
  Restart(attempts, std::move(start));
}

void ShrinkState::Restart(const AttemptOptions& attempts, Case start) {
  attempts_ = attempts;
  attempts_.run.bounded = true;
  // The count of tries only grows, so this differs from the runner's earlier groups.
  attempts_.run.repeat_group = runner_.memory().tries + 1;
  best_ = Tree(std::move(start));
  runner_.SetBound(best_.view());
  tried_ = {Hash(best_.view())};
  near_misses_.clear();
}

void ShrinkState::SetRepairer(std::unique_ptr<Repairer> repairer) {
  repairer_ = std::move(repairer);
  Restart(attempts_, best_.content());
}

bool ShrinkState::IsOutOfTime() const { return IsInterrupted() || Clock::now() >= deadline_; }

bool ShrinkState::Try(const Edit& edit) {
  if (IsOutOfTime()) return false;
  const Case script = edit.Build();
  if (!tried_.insert(Hash(script)).second) return false;
  return Offer(AttemptAndRepair(script, attempts_));
}

bool ShrinkState::Probe(const Edit& edit) {
  return !IsOutOfTime() && goal_.Holds(AttemptUnbounded(edit));
}

bool ShrinkState::Adopt(const Edit& edit) {
  if (IsOutOfTime()) return false;
  Outcome outcome = AttemptUnbounded(edit);
  if (!goal_.Holds(outcome)) return false;
  Restart(attempts_, std::move(outcome.recorded));
  ++gains_;
  on_attempt(true);
  return true;
}

Outcome ShrinkState::AttemptUnbounded(const Edit& edit) {
  AttemptOptions attempts = attempts_;
  attempts.run.bounded = false;
  attempts.run.repeat_group = 0;
  return AttemptAndRepair(edit.Build(), attempts);
}

Outcome ShrinkState::AttemptAndRepair(CaseView script, AttemptOptions attempts) {
  attempts.run.log_comparisons |= repairer_ != nullptr;
  Outcome outcome = Attempt(runner_, EditedCase{script}, attempts);
  if (repairer_ == nullptr) return outcome;
  repairer_->Start();
  // Different edits are often repaired by way of the same case, whose comparisons are needed again.
  attempts.run.repeat_group = 0;
  while (outcome.verdict != Verdict::kSkipped && !goal_.Holds(outcome)) {
    const Case* const repaired = repairer_->Next(outcome.recorded, runner_.memory().comparisons);
    if (repaired == nullptr) break;
    outcome = Attempt(runner_, EditedCase{*repaired}, attempts);
  }
  return outcome;
}

bool ShrinkState::Offer(Outcome outcome) {
  const bool holds = goal_.Holds(outcome);
  const bool is_gain = holds && std::is_lt(CompareSize(outcome.recorded, best_.view()));
  if (outcome.verdict != Verdict::kSkipped) tried_.insert(Hash(outcome.recorded));
  if (is_gain) {
    best_ = Tree(std::move(outcome.recorded));
    runner_.SetBound(best_.view());
    ++gains_;
  } else if (!holds && (outcome.verdict == Verdict::kPassed || outcome.failed())) {
    other_failures_.Add(outcome);
    if (Length(outcome.recorded) <= kMaxNearMissLength)
      near_misses_.push_back(std::move(outcome.recorded));
    if (near_misses_.size() > kMaxNearMisses) near_misses_.pop_front();
  }
  on_attempt(is_gain);
  return is_gain;
}

}  // namespace confute::internal
