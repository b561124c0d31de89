// Adapts Mutator to libFuzzer's custom mutator and crossover callbacks.
//
// libFuzzer picks a corpus entry and applies a chain of mutations to it, with a run after each. It
// says neither where a chain starts nor which mutants it kept, so this class infers both: an input
// other than the last mutant starts a chain, and a mutant that starts one has joined the corpus.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "engine/mutate/mutator.h"

namespace confute::internal {

class LibFuzzerMutator {
 public:
  static constexpr uint32_t kFullChainLength = 5;  // libFuzzer's default -mutate_depth.

  explicit LibFuzzerMutator(Mutator& mutator) : mutator_(mutator) {}

  // Both write into `out` and return the size. `input` may lie at its start, and may be longer.
  size_t Mutate(std::string_view input, const RecordedRun& last_run, std::span<char> out,
                uint64_t seed);
  // Returns zero to decline.
  size_t CrossOver(std::string_view first, std::string_view second, const RecordedRun& last_run,
                   std::span<char> out, uint64_t seed);

 private:
  // A mutant that ended its chain, and so may have joined the corpus.
  struct RecentMutant {
    uint64_t hash;
    MutationId mutation;
    bool is_shorter;
  };

  RecentMutant& SlotOf(uint64_t hash) { return recent_mutants_[hash % recent_mutants_.size()]; }
  void EndChain(const RecordedRun& last_run);
  void StartChain(std::string_view input);
  size_t MutateRawBytes(std::string_view input, std::span<char> out);
  size_t Emit(MutatedInput mutant, std::span<char> out);

  Mutator& mutator_;
  uint32_t chain_length_ = 0;
  size_t last_size_ = 0;
  MutationId last_mutation_ = kRecording;
  std::array<RecentMutant, 1024> recent_mutants_{};
};

}  // namespace confute::internal
