// Turns failing inputs into a list of bugs, each shrunk, saved and explained.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/diagnose/bug.h"
#include "engine/diagnose/early_cases.h"

namespace confute::internal {

// Is told what is being done. `is_new_stage` is false for updates that may be dropped.
using StatusCallback = std::function<void(std::string_view status, bool is_new_stage)>;

struct DiagnosisOptions {
  uint64_t seed = 0;
  Duration time_limit = std::chrono::seconds(10);
  MemoryLimits memory;
  bool check_leaks = true;
  std::optional<Duration> shrink_time = std::nullopt;
  unsigned jobs = 1;
  std::string out_folder = ".";  // If empty, nothing is saved.
  StatusCallback on_status = [](std::string_view /*status*/, bool /*is_new_stage*/) {};
  // Told of a verified case, with no notes yet, while the work on it or on others goes on.
  std::function<void(const Bug&)> on_early_case = nullptr;
};

// Whether an earlier process has already searched for a simpler case.
enum class Shrinking { kToDo, kDone };

class Diagnoser {
 public:
  // `wrap` is applied to the runner that does all but the random search.
  using RunnerWrap = std::function<std::unique_ptr<Runner>(std::unique_ptr<Runner>)>;
  Diagnoser(const Property& property, DiagnosisOptions options, const RunnerWrap& wrap = nullptr);

  // Runs an input in fresh processes until it fails, a few times at most. Throws Error if the
  // property misuses a generator.
  Outcome Reproduce(std::string_view input);

  // Queues a failing outcome. `file` is empty if it came from none.
  void Add(const Outcome& outcome, const std::string& file);

  // For an input that was seen to fail, and that Reproduce could not make fail again.
  Bug Unreproduced(std::string_view input, const std::string& file, const Failure& seen);

  // Works through the queue, and through the other failures that turn up on the way.
  std::vector<Bug> Run();

  // Shrinks, saves and explains one failure.
  Bug Diagnose(const Goal& goal, const FailingCase& start, Shrinking shrinking = Shrinking::kToDo);
  ShrunkFailure ShrinkOnly(const Goal& goal, const FailingCase& start,
                           Shrinking shrinking = Shrinking::kToDo);

  // Other inputs, such as a corpus, that each explanation is tested against.
  void SetKnownFiles(std::vector<std::string> files) { known_files_ = std::move(files); }

  Runner& runner() { return *runners_.front(); }

 private:
  struct QueuedFailure {
    FailingCase start;
    std::vector<std::string> files;
    bool is_by_product = false;
  };

  RunOptions FreshRun() const;
  bool Confirm(QueuedFailure& queued);
  Bug Summarize(const ShrunkFailure& shrunk) const;
  void OfferEarly(const ShrunkFailure& shrunk);
  void Describe(const ShrunkFailure& shrunk, Bug& bug);
  QueuedFailure* FindQueued(const Failure& failure);

  DiagnosisOptions options_;
  EarlyCases early_cases_;
  std::vector<std::unique_ptr<Runner>> runners_;
  std::vector<QueuedFailure> queue_;
  std::vector<std::string> known_files_;
};

}  // namespace confute::internal
