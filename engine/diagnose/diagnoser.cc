#include "engine/diagnose/diagnoser.h"

#include <algorithm>

#include "engine/codec/encoder.h"
#include "engine/diagnose/merge.h"
#include "engine/explain/explainer.h"
#include "engine/process/interrupt.h"
#include "engine/run/case_files.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/worker/forked_runner.h"

namespace confute::internal {
namespace {

using std::chrono::seconds;

// A flaky failure gets this many chances to show itself.
constexpr RerunLimits kReproduction = {.max_runs = 50, .max_time = seconds(2)};

// Failures met by the way are followed up only until there are this many in all.
constexpr size_t kMaxQueued = 10;

// A report that is ready by then is not worth saying twice.
constexpr Duration kEarlyCaseDelay = std::chrono::milliseconds(500);

}  // namespace

Diagnoser::Diagnoser(const Property& property, DiagnosisOptions options, const RunnerWrap& wrap)
    : options_(std::move(options)),
      early_cases_(options_.out_folder, kEarlyCaseDelay, options_.on_early_case) {
  runners_.push_back(StartRunner(property, options_.memory, [this] { early_cases_.ShowIfDue(); }));
  if (wrap) runners_.front() = wrap(std::move(runners_.front()));
  while (runners_.size() < options_.jobs)
    runners_.push_back(StartRunner(property, options_.memory));
}

RunOptions Diagnoser::FreshRun() const {
  return {.time_limit = options_.time_limit, .fresh = true, .check_leaks = options_.check_leaks};
}

Outcome Diagnoser::Reproduce(std::string_view input) {
  Outcome outcome = RerunWhilePassing(
      kReproduction, [&] { return runners_.front()->RunInput(input, FreshRun()); });
  ThrowIfMisuse(outcome);
  return outcome;
}

Diagnoser::QueuedFailure* Diagnoser::FindQueued(const Failure& failure) {
  const auto queued = std::find_if(queue_.begin(), queue_.end(), [&](const QueuedFailure& known) {
    return known.start.failure.id == failure.id;
  });
  return queued == queue_.end() ? nullptr : &*queued;
}

void Diagnoser::Add(const Outcome& outcome, const std::string& file) {
  QueuedFailure* queued = FindQueued(outcome.failure);
  const bool is_new = queued == nullptr;
  if (is_new) queued = &queue_.emplace_back();
  if (is_new || std::is_lt(CompareSize(outcome.recorded, queued->start.best))) {
    queued->start = {outcome.failure, outcome.recorded, outcome.time};
  }
  if (!file.empty()) queued->files.push_back(file);
}

Bug Diagnoser::Unreproduced(std::string_view input, const std::string& file, const Failure& seen) {
  Runner& runner = *runners_.front();
  Outcome outcome = runner.RunInput(input, {.time_limit = kReproduction.max_time,
                                            .fresh = true,
                                            .describe = true,
                                            .skip_body = !runner.property().draws_in_body,
                                            .is_interruptible = false});
  Bug bug;
  bug.failure = seen;
  bug.shrunk = {Tree(std::move(outcome.recorded)), std::move(outcome.values)};
  bug.is_reproducible = bug.is_minimal = false;
  bug.file = file;
  if (!file.empty()) bug.inputs = {file};
  return bug;
}

std::vector<Bug> Diagnoser::Run() {
  std::vector<Bug> bugs;
  for (size_t i = 0; i < queue_.size(); ++i) {
    if (queue_[i].is_by_product && !Confirm(queue_[i])) continue;
    bugs.push_back(Diagnose(SameFailure(queue_[i].start.failure), queue_[i].start));
    bugs.back().inputs = queue_[i].files;
    bugs.back().is_by_product = queue_[i].is_by_product;
    for (const auto& [id, start] : bugs.back().explanation.other_failures.by_id()) {
      if (queue_.size() < kMaxQueued && FindQueued(start.failure) == nullptr)
        queue_.push_back({start, {}, /*is_by_product=*/true});
    }
  }
  MergeDuplicates(bugs);
  return bugs;
}

// A failure met by the way may be due to an earlier attempt in its process, or to a short wait.
bool Diagnoser::Confirm(QueuedFailure& queued) {
  RunOptions run = FreshRun();
  run.is_interruptible = IsSlowToFail(queued.start.failure);
  const Outcome outcome = RerunWhilePassing(
      kReproduction, [&] { return runners_.front()->RunCase(queued.start.best, run); });
  return outcome.FailedAs(queued.start.failure);
}

ShrunkFailure Diagnoser::ShrinkOnly(const Goal& goal, const FailingCase& start,
                                    Shrinking shrinking) {
  std::vector<Runner*> runners;
  runners.reserve(runners_.size());
  for (const auto& runner : runners_) runners.push_back(runner.get());
  // Jobs that ran at once could meet in a file.
  if (runner().memory().files.has_written()) runners.resize(1);
  const uint64_t length = CountChoices(start.best);
  options_.on_status(Format("shrinking a case of {}", Count(length, "choice")), true);
  Clock::time_point next_update;
  const auto on_progress = [&](CaseView best, uint64_t calls) {
    if (Clock::now() < next_update) return;
    next_update = Clock::now() + std::chrono::milliseconds(100);
    options_.on_status(Format("shrinking: {} of {} left after {}", CountChoices(best),
                              Count(length, "choice"), Count(calls, "call")),
                       false);
  };
  const bool searches = shrinking == Shrinking::kToDo;
  return ShrinkFailure(
      runners, goal, start,
      {.shrink = {.seed = options_.seed,
                  .budget = options_.shrink_time,
                  .passes = searches ? PassScope::kAny : PassScope::kNone,
                  .use_redraws = searches,
                  .on_progress = on_progress},
       .time_limit = options_.time_limit,
       .on_verified = [this](const ShrunkFailure& shrunk) { OfferEarly(shrunk); }});
}

Bug Diagnoser::Summarize(const ShrunkFailure& shrunk) const {
  Bug bug;
  bug.failure = shrunk.failure;
  bug.calls = shrunk.calls;
  bug.is_minimal = shrunk.is_finished;
  bug.rate = shrunk.rate;
  bug.input = EncodeFor(runners_.front()->property(), shrunk.best);
  return bug;
}

// The values are printed whether or not they will be shown, so that timing decides no run.
void Diagnoser::OfferEarly(const ShrunkFailure& shrunk) {
  if (!options_.on_early_case) return;
  Outcome outcome =
      runner().RunCase(shrunk.best, {.time_limit = shrunk.attempts.run.time_limit,
                                     .fresh = true,
                                     .describe = true,
                                     .skip_body = !runner().property().draws_in_body});
  // A run that ends in some other way may have drawn only a part of the case.
  if (Hash(outcome.recorded) != Hash(shrunk.best)) return;
  Bug bug = Summarize(shrunk);
  bug.shrunk = {Tree(std::move(outcome.recorded)), std::move(outcome.values)};
  early_cases_.Offer(bug);
}

Bug Diagnoser::Diagnose(const Goal& goal, const FailingCase& start, Shrinking shrinking) {
  const ShrunkFailure shrunk = ShrinkOnly(goal, start, shrinking);
  Bug bug = Summarize(shrunk);
  SaveShrunk(options_.out_folder, bug);
  Describe(shrunk, bug);
  early_cases_.Offer(bug);
  if (!shrunk.is_finished) {
    bug.explanation.is_complete = false;
    bug.explanation.other_failures = shrunk.other_failures;
    return bug;
  }
  options_.on_status("start out which values matter", true);
  ExplainOptions explain = {.seed = options_.seed, .known_files = known_files_};
  if (options_.shrink_time) explain.budget = std::max<Duration>(*options_.shrink_time, seconds(5));
  bug.explanation = Explain(runner(), goal, shrunk, bug.shrunk.values, explain);
  return bug;
}

// Also gives a failed check its stack, which attempts do not stop to capture.
void Diagnoser::Describe(const ShrunkFailure& shrunk, Bug& bug) {
  Runner& runner = *runners_.front();
  RunOptions run = FreshRun();
  run.describe = true;
  run.is_interruptible = false;
  const bool is_slow = IsSlowToFail(shrunk.failure);
  if (is_slow) {
    run.time_limit = shrunk.attempts.run.time_limit;
    run.skip_body = !runner.property().draws_in_body;
  }
  Outcome outcome = Attempt(runner, Script{shrunk.best}, {run, shrunk.attempts.tries});
  if (!is_slow && outcome.FailedAs(bug.failure)) bug.failure = outcome.failure;
  bug.shrunk = {Tree(std::move(outcome.recorded)), std::move(outcome.values)};
  bug.trace = std::move(outcome.trace);
  if (bug.file.empty()) return;
  for (const auto& [extension, text] : outcome.attachments) {
    const std::string file = bug.file + "." + extension;
    bug.save_error = TryToSave(file, text);
    if (!bug.save_error.empty()) return;
    bug.attachments.push_back(file);
  }
}

}  // namespace confute::internal
