#include "engine/diagnose/diagnoser.h"

#include <algorithm>
#include <tuple>

#include "absl/algorithm/container.h"
#include "engine/diagnose/merge.h"
#include "engine/explain/explainer.h"
#include "engine/process/interrupt.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/sha1.h"
#include "engine/support/utf8.h"
#include "engine/worker/forked_runner.h"

namespace confute::internal {
namespace {

using std::chrono::seconds;

// A flaky failure gets this many chances to show itself.
constexpr RerunLimits kReproduction = {.max_runs = 50, .max_time = seconds(2)};

// Failures that are found while shrinking are queued only up to this total.
constexpr size_t kMaxQueued = 10;

// No case is shown early if the full report is ready within this time.
constexpr Duration kEarlyCaseDelay = std::chrono::milliseconds(500);

// Different ids are not enough to tell: time, memory or stack run out at a random place, and a
// process may die without reporting where.
bool IsAnotherFailure(const Failure& seen, const Failure& replayed) {
  if (seen.id == replayed.id) return false;
  if (seen.kind == FailureKind::kCheck || replayed.kind == FailureKind::kCheck) return true;
  const auto is_exhaustion = [](const Failure& failure) {
    return IsSlowToFail(failure) || failure.kind == FailureKind::kStackOverflow;
  };
  if (is_exhaustion(seen)) return !is_exhaustion(replayed);
  if (replayed.location.empty() && seen.message == replayed.message) return false;
  return !seen.location.empty() && seen.location != replayed.location;
}

Bug StartBug(const Property& property, const ShrunkFailure& shrunk) {
  Bug bug(shrunk);
  bug.near_misses.clear();  // They may be large, and no report needs them.
  bug.input = EncodeFor(property, shrunk.best);
  return bug;
}

void SaveAttachments(Bug& bug) {
  if (bug.file.empty()) return;
  for (const auto& [extension, text] : bug.attachments) {
    const std::string file = bug.file + "." + extension;
    bug.save_error = TryToSave(file, text);
    if (!bug.save_error.empty()) return;
    bug.attachment_files.push_back(file);
  }
}

// Its name differs from an input's, so that a script which runs every shrunk-* does not take it.
void SaveDocument(Bug& bug, const DiagnosisOptions& options) {
  if (bug.file.empty() || !bug.save_error.empty() || !bug.document) return;
  std::string extension = bug.document->extension;
  if (extension.empty()) extension = options.document_extension;
  if (extension.empty()) extension = IsPlainText(bug.document->text) ? "txt" : "bin";
  const std::string file = JoinPath(
      options.out_folder, Format("document-{}.{}", Sha1Hex(bug.document->text), extension));
  bug.save_error = TryToSave(file, bug.document->text);
  if (bug.save_error.empty()) bug.document_file = file;
}

}  // namespace

Bug Diagnose(Runner& runner, const Goal& goal, const ShrunkFailure& shrunk,
             const DiagnosisSteps& steps) {
  Bug bug = StartBug(runner.property(), shrunk);
  RunOptions run = steps.describe;
  run.describe = true;
  run.is_interruptible = false;
  Outcome outcome = Attempt(runner, EditedCase{shrunk.best}, {run, shrunk.attempts.tries});
  // This gives a failed check its stack, which the shrinker's runs do not capture.
  if (!IsSlowToFail(bug.failure) && outcome.FailedAs(bug.failure)) bug.failure = outcome.failure;
  bug.trace = std::exchange(outcome.trace, {});
  bug.attachments = std::exchange(outcome.attachments, {});
  bug.document = std::exchange(outcome.document, {});
  bug.printed = ToPrintedCase(std::move(outcome));
  if (steps.on_described) steps.on_described(bug);

  if (steps.explain) {
    steps.on_status("finding out which values matter", true);
    bug.explanation = Explain(runner, goal, shrunk, bug.printed.values, *steps.explain);
  } else {
    bug.explanation.is_complete = shrunk.is_finished && !IsInterrupted();
    bug.explanation.other_failures = shrunk.other_failures;
  }
  return bug;
}

Diagnoser::Diagnoser(const Property& property, DiagnosisOptions options, const RunnerWrap& wrap)
    : options_(std::move(options)),
      early_cases_(options_.out_folder, kEarlyCaseDelay, options_.on_early_case) {
  runners_.push_back(StartRunner(property, options_.memory, [this] { early_cases_.ShowIfDue(); }));
  if (wrap) runners_.front() = wrap(std::move(runners_.front()));
  while (runners_.size() < options_.jobs)
    runners_.push_back(StartRunner(property, options_.memory));
}

Outcome Diagnoser::Reproduce(std::string_view input) {
  Outcome outcome = RerunWhilePassing(
      kReproduction, [&] { return runner().RunInput(input, options_.FreshRun()); });
  ThrowIfMisuse(outcome);
  if (!outcome.failed()) outcome.failure = {};
  return outcome;
}

Diagnoser::QueuedFailure* Diagnoser::FindQueued(const Failure& failure) {
  const auto found = absl::c_find_if(
      queue_, [&](const auto& queued) { return queued.start.failure.id == failure.id; });
  return found == queue_.end() ? nullptr : &*found;
}

Outcome Diagnoser::Add(std::string_view input, const std::string& file) {
  Outcome outcome = Reproduce(input);
  if (!outcome.failed()) return outcome;
  QueuedFailure* queued = FindQueued(outcome.failure);
  const bool is_new = queued == nullptr;
  if (is_new) queued = &queue_.emplace_back();
  if (is_new || std::is_lt(CompareSize(outcome.recorded, queued->start.best)))
    queued->start = {outcome.failure, outcome.recorded, outcome.time};
  if (!file.empty()) queued->files.push_back(file);
  return outcome;
}

void Diagnoser::AddIfNotReproduced(SeenFailure seen, const Failure& replayed) {
  if (replayed.id.empty() || IsAnotherFailure(seen.failure, replayed)) {
    // No shrunk file will hold this failure, so its input is saved instead.
    if (seen.file.empty() && seen.save_error.empty())
      std::tie(seen.file, seen.save_error) = SaveInput(options_.out_folder, "crash", seen.input);
    const auto is_same = [&](const Bug& bug) { return bug.failure.id == seen.failure.id; };
    if (absl::c_none_of(unreproduced_, is_same)) unreproduced_.push_back(Unreproduced(seen));
  }
  if (!seen.save_error.empty()) save_error_ = seen.save_error;
}

Bug Diagnoser::Unreproduced(const SeenFailure& seen) {
  RunOptions run = DescribingRun(runner().property(), kReproduction.max_time);
  run.is_interruptible = false;
  Bug bug;
  bug.failure = seen.failure;
  bug.printed = ToPrintedCase(runner().RunInput(seen.input, run));
  bug.is_reproducible = bug.is_finished = false;
  bug.file = seen.file;
  if (!seen.file.empty()) bug.inputs = {seen.file};
  return bug;
}

std::vector<Bug> Diagnoser::Run() {
  std::vector<Bug> bugs;
  for (size_t i = 0; i < queue_.size(); ++i) {  // NOLINT(modernize-loop-convert): the queue grows.
    const QueuedFailure queued = queue_[i];
    if (queued.is_by_product && !Confirm(queued.start)) continue;
    Bug& bug =
        bugs.emplace_back(ShrinkAndDiagnose(SameFailure(queued.start.failure), queued.start));
    bug.inputs = queued.files;
    bug.is_by_product = queued.is_by_product;
    for (const auto& [id, other] : bug.explanation.other_failures.by_id()) {
      if (queue_.size() < kMaxQueued && FindQueued(other.failure) == nullptr)
        queue_.push_back({other, {}, /*is_by_product=*/true});
    }
  }
  MergeDuplicates(bugs);
  absl::c_move(unreproduced_, std::back_inserter(bugs));
  if (!save_error_.empty() && !bugs.empty()) bugs.back().save_error = save_error_;
  return bugs;
}

// A failure that was found while shrinking may be due to an earlier run in its process, or to the
// shrinker's short time limit.
bool Diagnoser::Confirm(const FailingCase& start) {
  RunOptions run = options_.FreshRun();
  run.is_interruptible = IsSlowToFail(start.failure);
  return RerunWhilePassing(kReproduction, [&] { return runner().RunCase(start.best, run); })
      .FailedAs(start.failure);
}

ShrunkFailure Diagnoser::ShrinkOnly(const Goal& goal, const FailingCase& start,
                                    Shrinking shrinking) {
  std::vector<Runner*> runners;
  runners.reserve(runners_.size());
  for (const auto& runner : runners_) runners.push_back(runner.get());
  // Parallel jobs could write to the same file.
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
                  .max_time = options_.max_shrink_time,
                  .passes = searches ? PassScope::kAny : PassScope::kNone,
                  .use_redraws = searches,
                  .on_progress = on_progress},
       .time_limit = options_.time_limit,
       .on_verified = [this](const ShrunkFailure& shrunk) { OfferEarly(shrunk); }});
}

// The values are printed even if they will not be shown, so that timing does not change which runs
// are made.
void Diagnoser::OfferEarly(const ShrunkFailure& shrunk) {
  if (!options_.on_early_case) return;
  Outcome outcome = runner().RunCase(
      shrunk.best, DescribingRun(runner().property(), shrunk.attempts.run.time_limit));
  // A run that ends in some other way may have drawn only a part of the case.
  if (Hash(outcome.recorded) != Hash(shrunk.best)) return;
  Bug bug = StartBug(runner().property(), shrunk);
  bug.printed = ToPrintedCase(std::move(outcome));
  early_cases_.Offer(bug);
}

Bug Diagnoser::ShrinkAndDiagnose(const Goal& goal, const FailingCase& start, Shrinking shrinking) {
  const ShrunkFailure shrunk = ShrinkOnly(goal, start, shrinking);
  // Saved first, since printing the values may be slow and a second Ctrl-C ends the program.
  const auto saved =
      SaveInput(options_.out_folder, "shrunk", EncodeFor(runner().property(), shrunk.best));
  DiagnosisSteps steps = {options_.FreshRun(), std::nullopt, options_.on_status};
  if (IsSlowToFail(shrunk.failure)) {
    steps.describe.time_limit = shrunk.attempts.run.time_limit;
    steps.describe.skip_body = !runner().property().draws_in_body;
  }
  if (shrunk.is_finished) {
    steps.explain = ExplainOptions{.seed = options_.seed};
    if (known_files_) steps.explain->known_files = known_files_();
    if (options_.shrink_time)
      steps.explain->budget = std::max<Duration>(*options_.shrink_time, seconds(5));
  }
  steps.on_described = [&](Bug& bug) {
    std::tie(bug.file, bug.save_error) = saved;
    SaveAttachments(bug);
    SaveDocument(bug, options_);
    early_cases_.Offer(bug);
  };
  return Diagnose(runner(), goal, shrunk, steps);
}

}  // namespace confute::internal
