// Makes mutants of recorded cases, and learns from their runs. It depends on no fuzzing engine.
//
// An adapter calls SelectEntry when its engine picks a corpus entry. It then asks for a mutant, has
// it run, and passes that run to Learn. The mutator never runs user code, so when it needs to see a
// run, it returns the input as its next mutant and keeps a RunRequest until Learn is called.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/mutate/entry_schedule.h"
#include "engine/mutate/growth_limit.h"
#include "engine/mutate/hint_queues.h"
#include "engine/mutate/mutant.h"
#include "engine/mutate/mutation_weights.h"
#include "engine/mutate/size_budget.h"
#include "engine/support/clock.h"
#include "engine/support/mapping.h"

namespace confute::internal {

// An input that has been run, and the case that it decoded to.
struct RecordedRun {
  std::string_view input;
  CaseView recorded;
  bool logged_comparisons = false;   // If so, they are still in comparison_log.
  bool watched_comparisons = false;  // The same, for only the watched ones.
  Duration slow_time = {};           // Its CPU time if that was very long, and otherwise zero.
};

struct MutatedInput {
  std::string_view bytes;  // Valid until the next mutant is made.
  MutationId mutation;
};

class Mutator {
 public:
  explicit Mutator(const Property& property = {});

  // Sets the entry that the next mutants descend from. Returns whether it is a new one.
  bool SelectEntry(uint64_t hash, size_t size);
  size_t entry_size() const { return entry_.size; }

  // Each of these returns at most `max_size` bytes. If one returns nothing, the adapter should fall
  // back on its engine's mutations of raw bytes.
  std::optional<MutatedInput> Mutate(const RecordedRun& parent, size_t max_size);
  std::optional<MutatedInput> CrossOver(const RecordedRun& parent, std::string_view other,
                                        size_t max_size);
  // Mutates the selected entry's cached case. If it has yet to see the case or its comparisons, and
  // `may_request_run`, it returns `input` unchanged.
  std::optional<MutatedInput> MutateEntry(std::string_view input, bool may_request_run,
                                          size_t max_size);
  // Now and then selects an entry of our own schedule in place of the engine's, and mutates that.
  std::optional<MutatedInput> MutateScheduledEntry(size_t max_size);
  // The input that a learner wants to run after `last_run`, if any. It comes before all mutants.
  std::optional<MutatedInput> AskLearners(const RecordedRun& last_run, MutationId mutation,
                                          size_t max_size);
  // Mutates the last entry that was not large, in place of one that is too slow to run for now.
  std::optional<MutatedInput> MutateSmallEntry(size_t max_size);
  bool ShouldSkip(std::string_view input) const { return size_budget_.ShouldSkip(input); }

  // Whether the run of the last mutant should log its comparisons.
  bool wants_comparisons() const { return request_ && request_->wants_comparisons; }
  bool IsWaitingFor(std::string_view input) const {
    return request_ && request_->hash == HashBytes(input);
  }
  // Takes the run of the last mutant, which `mutation` made. Any other run cancels the request.
  void Learn(const RecordedRun& run, MutationId mutation);
  // Takes a run of the selected entry, which saves MutateEntry from requesting one.
  void LearnEntry(const RecordedRun& run);
  // Whether the last run has reached an edge that no entry has, so that the engine will keep it.
  bool HasFoundNewEdge();
  // Takes the last run, which has joined the corpus as a mutant of the selected entry.
  void KeepRun(uint64_t hash, const RecordedRun& run);
  // Records a run as the best-scoring case, which then gets half of the mutations.
  void SetBestCase(const RecordedRun& run);

  // Lets inputs grow to this size at once, as for the size of the largest seed.
  void AllowSize(size_t size) { growth_limit_.RaiseTo(size); }
  size_t NextSizeLimit(size_t max_size) {
    return std::min(max_size, growth_limit_.Next(entry_.size, random_));
  }
  // The largest mutant that has had to be cut to `max_size`, or zero.
  size_t wanted_size() const { return wanted_size_; }

  bool exposes_bytes() const { return exposes_bytes_; }
  bool takes_any_bytes() const { return takes_any_bytes_; }
  Random& random() { return random_; }
  MutationWeights& weights() { return weights_; }

 private:
  using Position = CaseCache::Position;

  struct CachedInput {
    Position position = CaseCache::kNowhere;
    size_t size = 0;
  };
  struct Entry : CachedInput {
    uint64_t hash = 0;
    bool may_have_hints = false;
  };
  // A run that Learn is waiting for.
  struct RunRequest {
    uint64_t hash;  // Of the input.
    bool wants_comparisons;
    Position parent = CaseCache::kNowhere;  // The case that the input was made from.
    // The run of a probe only shows how the parent responds to a change. Any other run is cached,
    // and gets hints of its own if it was logged.
    std::optional<Hint> probe = std::nullopt;
    bool is_for_learner = false;
    bool is_of_entry = false;  // It records the selected entry.
  };

  Position AddCase(uint64_t hash, CaseView view);
  void AddEntry(uint64_t hash, Position position, const RecordedRun& run, CaseView parent);
  bool IsFarTooSlow(const RecordedRun& run) const;
  std::optional<std::string_view> Encode(CaseView view, size_t max_size);
  void LearnRequestedRun(const RecordedRun& run);
  void LearnCase(uint64_t hash, const RecordedRun& run, HintQueue* parent);
  std::optional<MutatedInput> FollowHint(size_t max_size);
  std::optional<MutatedInput> ApplyNextHint(size_t max_size);
  std::optional<MutatedInput> MutateWithoutHints(CaseView view, size_t input_size, size_t max_size);
  std::optional<MutatedInput> ApplyRandomMutation(CaseView view, size_t input_size,
                                                  size_t max_size);
  std::optional<MutatedInput> LengthenCase(CaseView view, size_t max_size);

  Mapping<MutatorMemory> memory_;
  Mapping<HintQueues> hint_queues_;
  std::unique_ptr<Encoder> encoder_;
  bool exposes_bytes_;
  bool takes_any_bytes_;
  MutationWeights weights_;
  std::vector<std::unique_ptr<Learner>> learners_;
  EntrySchedule schedule_;
  Random random_{0};
  GrowthLimit growth_limit_;
  SizeBudget size_budget_;
  std::optional<RunRequest> request_;
  Entry entry_;
  CachedInput small_entry_;
  CachedInput best_case_;
  int64_t hint_credit_ = INT64_MAX;  // Every mutant adds to it, and every hint takes from it.
  uint64_t idle_runs_ = 0;           // Since the last new entry.
  bool was_last_run_requested_ = false;
  size_t wanted_size_ = 0;
};

}  // namespace confute::internal
