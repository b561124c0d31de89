#include "engine/fuzz/libfuzzer_mutator.h"

#include <optional>

#include "engine/mutate/mutations.h"
#include "engine/support/bytes.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

// libFuzzer asks for a crossover half of the time, which is more than it is worth.
constexpr uint64_t kCrossOverOdds = 4;
// libFuzzer also keeps a mutant that only reaches the same coverage in fewer bytes.
constexpr double kRewardIfShorter = 0.25;
// Most of the others only take some edge more often.
constexpr double kRewardForNewEdge = 4;

}  // namespace

size_t LibFuzzerMutator::Mutate(std::string_view input, const RecordedRun& last_run,
                                std::span<char> out, uint64_t seed) {
  mutator_.random() = Random(seed);
  // An engine that mutates in batches asks again without having run the input that we requested.
  const bool was_never_run =
      last_mutation_ == kRecording && mutator_.IsWaitingFor(input) && input != last_run.input;
  mutator_.Learn(last_run, last_mutation_);
  // libFuzzer picks a large entry as often as any other, however slow it is.
  if (mutator_.ShouldSkip(input)) {
    chain_length_ = 0;
    if (const auto mutant = mutator_.MutateSmallEntry(out.size())) return Emit(*mutant, out);
  }

  const bool is_last_run = SameBytes(input, last_run.input);
  const bool starts_chain = !is_last_run || input.size() != last_size_;
  if (starts_chain) {
    EndChain(last_run);
    StartChain(input);
    if (is_last_run) mutator_.LearnEntry(last_run);
  }
  if (const auto asked = mutator_.AskLearners(last_run, last_mutation_, out.size()))
    return Emit(*asked, out);
  if (starts_chain) {
    if (const auto mutant = mutator_.MutateScheduledEntry(out.size())) return Emit(*mutant, out);
  }
  // An empty result means a refusal, so an empty input cannot be returned to have it run.
  const std::optional<MutatedInput> mutant =
      is_last_run ? mutator_.Mutate(last_run, out.size())
                  : mutator_.MutateEntry(input, !was_never_run && !input.empty(), out.size());
  return mutant ? Emit(*mutant, out) : MutateRawBytes(input, out);
}

size_t LibFuzzerMutator::CrossOver(std::string_view first, std::string_view second,
                                   const RecordedRun& last_run, std::span<char> out,
                                   uint64_t seed) {
  mutator_.random() = Random(seed);
  // Cross over only within a chain, so that Mutate sees the start of every chain.
  if (!mutator_.random().OneIn(kCrossOverOdds) || !SameBytes(first, last_run.input)) return 0;
  const std::optional<MutatedInput> mutant = mutator_.CrossOver(last_run, second, out.size());
  return mutant ? Emit(*mutant, out) : 0;
}

void LibFuzzerMutator::EndChain(const RecordedRun& last_run) {
  if (chain_length_ == 0) return;
  const uint64_t hash = HashBytes(last_run.input);
  const bool has_new_edge = mutator_.HasFoundNewEdge();
  if (last_mutation_ != kRecording) {
    SlotOf(hash) = {hash, last_mutation_, last_size_ < mutator_.entry_size()};
    if (has_new_edge) mutator_.weights().Reward(last_mutation_, kRewardForNewEdge);
  }
  // A chain that ended early found new coverage, so its last mutant will be picked as an entry.
  if (chain_length_ % kFullChainLength != 0 || has_new_edge) mutator_.KeepRun(hash, last_run);
}

void LibFuzzerMutator::StartChain(std::string_view input) {
  chain_length_ = 0;
  const uint64_t hash = HashBytes(input);
  RecentMutant& recent = SlotOf(hash);
  if (mutator_.SelectEntry(hash, input.size()) && recent.hash == hash) {
    mutator_.weights().CountFind(recent.mutation, recent.is_shorter ? kRewardIfShorter : 1);
    recent.hash = 0;
  }
}

size_t LibFuzzerMutator::MutateRawBytes(std::string_view input, std::span<char> out) {
  if (!mutator_.takes_any_bytes()) return Emit({input.substr(0, out.size()), kRecording}, out);
  if (mutator_.exposes_bytes()) out = out.first(mutator_.NextSizeLimit(out.size()));
  // An input that is cut to fit is still valid.
  const size_t size = Emit({input.substr(0, out.size()), kRecording}, out);
  const size_t mutated = MutateBytes(out, size);
  if (mutated == 0) return size;
  if (mutator_.exposes_bytes()) last_size_ = mutated;  // The chain goes on from here.
  return mutated;
}

size_t LibFuzzerMutator::Emit(MutatedInput mutant, std::span<char> out) {
  CopyBytes(out.data(), mutant.bytes.data(), mutant.bytes.size());
  mutator_.weights().CountTry(mutant.mutation);
  ++chain_length_;
  last_mutation_ = mutant.mutation;
  return last_size_ = mutant.bytes.size();
}

}  // namespace confute::internal
