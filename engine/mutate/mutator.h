// libFuzzer's custom mutator and crossover, working on recorded choices.
//
// libFuzzer picks a corpus entry and piles a few mutations on it, with a run after each. Within
// such a chain the case is that of the last run; at its start the case comes from the cache.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "engine/mutate/hint_queues.h"
#include "engine/mutate/mutant.h"
#include "engine/mutate/mutation_weights.h"
#include "engine/mutate/size_budget.h"
#include "engine/support/mapping.h"

namespace confute::internal {

// The input that ran last, and the case that it decoded to.
struct LastRun {
  std::string_view input;
  CaseView recorded;
  bool logged_comparisons = false;
};

class Mutator {
 public:
  explicit Mutator(const Property& property = {});

  // `input` may lie in `out`, and may be longer. An input whose case is unknown is returned as it
  // is, to have it recorded.
  size_t Mutate(std::string_view input, const LastRun& last_run, std::span<char> out,
                uint64_t seed);

  // Returns zero to decline.
  size_t CrossOver(std::string_view first, std::string_view second, const LastRun& last_run,
                   std::span<char> out, uint64_t seed);

  // Whether the next run should log its comparisons.
  bool wants_comparisons() const { return pending_.wants_comparisons; }

  // Lets inputs grow to this size at once, as libFuzzer does for the size of its largest seed.
  void AllowSize(size_t size) { size_limit_ = std::max(size_limit_, size); }

  // If a case has had to be cut to fit, the size that would have held it. Otherwise zero.
  size_t wanted_size() const { return wanted_size_; }

  // Takes the last run for the one with the best score.
  void SetBestCase(const LastRun& last_run);

  MutationWeights& weights() { return weights_; }

 private:
  using Position = CaseCache::Position;

  // What to do with the run of the last mutant.
  struct PendingRun {
    bool is_pending = false;
    bool wants_comparisons = false;
    uint64_t hash = 0;
    Position queue = CaseCache::kNowhere;  // That it came from, if any.
    std::optional<Hint> probe = std::nullopt;
  };

  // A mutant that ended its chain, and so may have joined the corpus.
  struct RecentMutant {
    uint64_t hash;
    MutationId mutation;
    bool is_shorter;
  };

  void LearnFromLastRun(const LastRun& last_run);
  Position Remember(uint64_t hash, CaseView view);
  void StartChain(std::string_view input, const LastRun& last_run, bool is_last_run);
  size_t Record(std::string_view input, std::span<char> out);
  size_t FollowHint(std::span<char> out);
  size_t MutateCase(CaseView view, size_t input_size, std::span<char> out);
  size_t MutateSmallEntry(std::span<char> out);
  size_t LengthenCase(CaseView view, std::span<char> out);
  size_t SizeLimit(size_t max_size);
  size_t Emit(std::string_view bytes, MutationId mutation, std::span<char> out);

  Mapping<MutatorMemory> memory_;
  Mapping<HintQueues> hint_queues_;
  std::unique_ptr<Encoder> encoder_;
  bool exposes_bytes_;
  std::vector<CrossOverMutation> cross_overs_;
  MutationWeights weights_;
  Random random_{0};
  PendingRun pending_;

  // The chain.
  uint64_t base_hash_ = 0;
  size_t base_size_ = 0;
  Position base_ = CaseCache::kNowhere;
  bool base_needs_study_ = false;
  bool base_may_have_hints_ = false;
  uint32_t chain_length_ = 0;
  size_t last_size_ = 0;
  MutationId last_mutation_ = kRecording;

  Position best_case_ = CaseCache::kNowhere;  // The case with the best score.
  size_t best_case_size_ = 0;
  SizeBudget size_budget_;
  Position small_base_ = CaseCache::kNowhere;  // The last one that was not large.
  size_t small_base_size_ = 0;
  std::array<RecentMutant, 1024> recent_mutants_{};
  int64_t hint_credit_ = INT64_MAX;
  size_t wanted_size_ = 0;
  size_t size_limit_ = 32;
  uint64_t calls_since_growth_ = 0;
  uint64_t idle_runs_ = 0;
};

}  // namespace confute::internal
