// Turns failing inputs into a list of bugs, each shrunk, saved and explained.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/diagnose/bug.h"
#include "engine/diagnose/early_cases.h"
#include "engine/diagnose/seen_failure.h"
#include "engine/explain/experiments.h"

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
  Duration max_shrink_time = ShrinkOptions().max_time;  // With no `shrink_time`.
  std::string out_folder = ".";                         // If empty, nothing is saved.
  std::string document_extension = {};                  // That of the samples, if there are any.
  StatusCallback on_status = [](std::string_view /*status*/, bool /*is_new_stage*/) {};
  // Is given each verified case before it is explained, if the report is slow to come.
  std::function<void(const Bug&)> on_early_case = nullptr;

  RunOptions Limits() const { return {.time_limit = time_limit, .check_leaks = check_leaks}; }
  RunOptions FreshRun() const {
    return {.time_limit = time_limit, .fresh = true, .check_leaks = check_leaks};
  }
};

// The options of a run that only prints a case. The body runs only if it draws values.
inline RunOptions DescribingRun(const Property& property, Duration time_limit) {
  return {.time_limit = time_limit,
          .fresh = true,
          .describe = true,
          .skip_body = !property.draws_in_body};
}

struct DiagnosisSteps {
  RunOptions describe;                    // The limits of the run that prints the case.
  std::optional<ExplainOptions> explain;  // If empty, the case is not explained.
  StatusCallback on_status;
  std::function<void(Bug&)> on_described = nullptr;  // Called before explaining, which is slow.
};

// Prints a shrunk case and explains it.
Bug Diagnose(Runner& runner, const Goal& goal, const ShrunkFailure& shrunk,
             const DiagnosisSteps& steps);

// Whether an earlier process has already searched for a simpler case.
enum class Shrinking { kToDo, kDone };

class Diagnoser {
 public:
  // `wrap` is applied to the runner that does all but the random search.
  using RunnerWrap = std::function<std::unique_ptr<Runner>(std::unique_ptr<Runner>)>;
  Diagnoser(const Property& property, DiagnosisOptions options, const RunnerWrap& wrap = nullptr);

  // Runs an input in fresh processes until it fails, a limited number of times. Throws Error if the
  // property misuses a generator.
  Outcome Reproduce(std::string_view input);

  // Reproduces an input, and queues it if it fails. `file` is empty if the input is in none.
  Outcome Add(std::string_view input, const std::string& file);

  // Has Run report `seen` unshrunk, unless its input showed the same failure when it was replayed.
  // `replayed` has an empty id if the replay did not fail.
  void AddIfNotReproduced(SeenFailure seen, const Failure& replayed);
  // Prints an input that no longer fails as it was seen to.
  Bug Unreproduced(const SeenFailure& seen);

  // Diagnoses the queued failures, and any others that are found while doing so.
  std::vector<Bug> Run();

  // Shrinks, saves and explains one failure. `start` must have failed in a fresh process.
  Bug ShrinkAndDiagnose(const Goal& goal, const FailingCase& start,
                        Shrinking shrinking = Shrinking::kToDo);
  ShrunkFailure ShrinkOnly(const Goal& goal, const FailingCase& start,
                           Shrinking shrinking = Shrinking::kToDo);

  // Explanations are tested against these files, such as a corpus. The function is called only when
  // a failure is about to be explained.
  using FileSource = std::function<std::span<const std::string>()>;
  void SetKnownFiles(FileSource files) { known_files_ = std::move(files); }

  Runner& runner() { return *runners_.front(); }

 private:
  struct QueuedFailure {
    FailingCase start;
    std::vector<std::string> files;
    bool is_by_product = false;
  };

  bool Confirm(const FailingCase& start);
  void OfferEarly(const ShrunkFailure& shrunk);
  QueuedFailure* FindQueued(const Failure& failure);

  DiagnosisOptions options_;
  EarlyCases early_cases_;
  std::vector<std::unique_ptr<Runner>> runners_;
  std::vector<QueuedFailure> queue_;
  std::vector<Bug> unreproduced_;
  std::string save_error_;
  FileSource known_files_;
};

}  // namespace confute::internal
