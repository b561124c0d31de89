// Runs a property in another process, so that any failure leaves this one standing.
//
// A worker lives until it crashes: a passing attempt or a failed check costs no fork. Choices reach
// shared memory as they are drawn, and failures come back as raw addresses.
#pragma once

#include <confute/internal/property.h>
#include <sys/types.h>

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/choice/transcript.h"
#include "engine/failure/loop_watch.h"
#include "engine/observe/comparisons.h"
#include "engine/observe/edge_clock.h"
#include "engine/observe/edge_set.h"
#include "engine/run/execution.h"
#include "engine/run/request.h"
#include "engine/run/trace_log.h"
#include "engine/support/files.h"
#include "engine/support/mapping.h"
#include "engine/worker/spinner.h"

namespace confute::internal {

class CaseFiles;
class CaseEnumerator;
struct Feedback;
struct WorkerMemory;

struct Outcome {
  Verdict verdict = Verdict::kSkipped;
  Case recorded;
  Failure failure;                      // If it failed.
  const char* reject_reason = nullptr;  // If it was rejected.
  std::vector<PrintedValue> values;     // If they were asked for,
  std::vector<TraceLine> trace;         // which brings this too,
  std::vector<Attachment> attachments;  // and these.
  Duration time{};
  bool ended_worker = false;

  bool failed() const { return verdict == Verdict::kFailed; }
  bool FailedAs(const Failure& other) const { return failed() && failure.id == other.id; }
};

// Make runners early: each keeps a copy of this process as it then was. Methods throw Error when
// processes cannot be made, and return a skipped outcome once the user has pressed Ctrl-C.
class ForkedRunner {
 public:
  explicit ForkedRunner(const Property& property, const MemoryLimits& limits = {});
  ForkedRunner(const ForkedRunner&) = delete;
  ForkedRunner& operator=(const ForkedRunner&) = delete;
  ~ForkedRunner();

  Outcome Decode(std::string_view input, const RunOptions& options);
  Outcome Replay(CaseView script, const RunOptions& options, const ReplayOptions& replay = {});

  // The case that bounded runs must beat, and that searches start from.
  void SetBound(CaseView bound);

  // In two steps, so that several runners can search at once. A search that found nothing passes.
  void StartSearch(const Search& search, const RunOptions& options);
  Outcome Finish();

  // A sweep that found nothing passes.
  Outcome RunSweep(const Sweep& sweep, const RunOptions& options);
  const SweepTally& tally() const;
  const Feedback& sweep_feedback() const;
  const CaseEnumerator& enumerator() const;

  // The counters of the last run that traced edges.
  std::span<const uint8_t> edges() const;

  // Runs a case to see when it first reaches these edges. A great many are not all timed.
  std::vector<TimedEdge> TimeEdges(CaseView script, RunOptions options, const EdgeSet& edges);

  // From now on every run traces its edges, and `reviewer` may amend its outcome. The edges are
  // that outcome's if it failed, or if it is of a single run.
  using Reviewer = std::function<void(Outcome& outcome, bool is_single_run)>;
  void SetReviewer(Reviewer reviewer) { reviewer_ = std::move(reviewer); }

  // `on_wait` is called every few milliseconds while a worker is awaited. It must run no case.
  void SetOnWait(std::function<void()> on_wait) { on_wait_ = std::move(on_wait); }

  // Runs a case to see what the program compares its values with. The result lasts until the next
  // call, and is empty in a program that lacks the comparison hooks.
  const ComparisonLog& LogComparisons(CaseView script, RunOptions options);

  // How often a case was drawn, and how often the body was run.
  uint64_t tries() const;
  uint64_t calls() const;

  const CaseFiles& files() const;
  Scratch& scratch() const;
  const Property& property() const { return property_; }

 private:
  friend class ByteReplay;

  enum class Stop { kNone, kTimeout, kOutOfMemory, kInterrupt };

  void StartInput(std::string_view input, const RunOptions& options);
  void StartScript(CaseView script, const RunOptions& options, const ReplayOptions& replay);
  void Start(const RunOptions& options);
  // The outcome as the worker left it.
  Outcome Collect();
  Outcome Review(Outcome outcome, bool is_single_run) const;
  void Wake();
  // Returns whether some worker has died.
  bool AwaitNews(int timeout_ms);
  Stop AwaitWorker();
  // Whether the present worker has started any request.
  bool IsWorkerUsed() const;
  // Ends a used worker, and waits until it is gone.
  void EndWorker(int signal);
  double ShareOfMemoryLimit() const;
  bool DeservesSecondTry(Stop stop) const;
  void ConcludeFromDeath(Stop stop);

  Property property_;
  Mapping<WorkerMemory> memory_;
  Pipe requests_;
  Descriptor replies_;
  Spinner spinner_;
  pid_t server_ = 0;
  Reviewer reviewer_;
  LoopWatch loop_watch_;
  std::function<void()> on_wait_;
  Clock::time_point started_;
  bool worker_may_hold_leaks_ = false;
};

}  // namespace confute::internal
