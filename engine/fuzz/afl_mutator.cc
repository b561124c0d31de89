#include "engine/fuzz/afl_mutator.h"

#include <cstdlib>
#include <utility>

#include "absl/strings/numbers.h"
#include "engine/fuzz/fuzz_session.h"
#include "engine/support/mapping.h"
#include "engine/support/random.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
[[gnu::weak]] extern uint8_t* __afl_area_ptr;
[[gnu::weak]] extern uint32_t __afl_map_size;
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace confute::internal {

AflMutator::AflMutator() {
  const char* const variable = std::getenv(AflChannel::kVariable);
  int file = 0;
  if (&__afl_area_ptr != nullptr && variable != nullptr && absl::SimpleAtoi(variable, &file))
    channel_ = MapSharedFile<AflChannel>(file);
}

void AflMutator::Answer(FuzzSession& session, std::string_view last_input, bool has_new_edge) {
  // The linker may have given the engine some of the target's templates, which write to the map.
  unused_map_.resize(__afl_map_size);
  uint8_t* const map = std::exchange(__afl_area_ptr, unused_map_.data());

  if (std::exchange(channel_->is_entry_new, false) || has_new_edge) chain_length_ = 0;
  const bool starts_chain = chain_length_++ % LibFuzzerMutator::kFullChainLength == 0;
  const std::string_view parent = starts_chain ? channel_->entry.view() : last_input;
  const uint64_t seed = Mix(++channel_->seed);
  AflChannel::Input& mutant = channel_->mutant;
  const std::span<char> out(mutant.bytes, channel_->max_size);
  // The size is set last, since AFL++ may kill this process at any moment.
  size_t size =
      seed % 2 == 0 ? session.CrossOver(parent, channel_->other_entry.view(), out, seed) : 0;
  if (size == 0)
    size = session.Mutate({out.data(), parent.copy(out.data(), out.size())}, out, seed);
  mutant.size = size;
  channel_->wants_mutant = false;
  channel_->has_answered = true;
  __afl_area_ptr = map;
}

}  // namespace confute::internal
