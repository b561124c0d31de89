// Mutations of one string. The decoder folds bytes into the alphabet and pads short strings.

#include <algorithm>

#include "engine/choice/sampling.h"
#include "engine/mutate/mutations.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::weak]] size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace confute::internal {
namespace {

constexpr size_t kMaxRedrawnBytes = 16;

NodeId PickString(Mutant& mutant) {
  return mutant.Pick([](const Node& node) { return node.kind == Kind::kString && node.hi > 0; });
}

}  // namespace

size_t MutateBytes(std::span<char> buffer, size_t size) {
  if (LLVMFuzzerMutate == nullptr || buffer.empty()) return 0;
  return LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(buffer.data()), size, buffer.size());
}

bool MutateStringBytes(Mutant& mutant) {
  const NodeId id = PickString(mutant);
  if (id == kNoNode) return false;
  const std::string_view text = mutant.view().TextOf(mutant[id]);
  const std::span buffer = mutant.text_buffer().first(
      std::min<size_t>(mutant[id].hi, text.size() + mutant.max_growth()));
  const size_t size = MutateBytes(buffer, text.copy(buffer.data(), buffer.size()));
  return size != 0 && mutant.SetText(id, {buffer.data(), size});
}

// Replaces part or all of a string. Unlike libFuzzer's mutator, it can make a string empty.
bool RedrawString(Mutant& mutant) {
  const NodeId id = PickString(mutant);
  if (id == kNoNode) return false;
  Random& random = mutant.random();
  const size_t size = mutant[id].text_size();
  char word[kMaxRedrawnBytes];
  const std::span drawn(word, random.SmallUpTo(kMaxRedrawnBytes));
  SampleBytes(mutant[id], drawn, random);
  const size_t at = random.OneIn(3) ? 0 : random.UpTo(size);
  const size_t erased = at == 0 && random.OneIn(2) ? size : random.SmallUpTo(size - at);
  return (erased > 0 || !drawn.empty()) &&
         SpliceString(mutant, id, at, erased, {drawn.data(), drawn.size()});
}

// New bytes are random, so that the comparisons which read them can be traced back to them.
bool ResizeString(Mutant& mutant, NodeId id, size_t size) {
  const std::span buffer = mutant.text_buffer().first(size);
  const size_t kept = mutant.view().TextOf(mutant[id]).copy(buffer.data(), size);
  for (char& byte : buffer.subspan(kept))
    byte = static_cast<char>(' ' + mutant.random().Below('~' - ' '));
  return mutant.SetText(id, {buffer.data(), size});
}

bool SpliceString(Mutant& mutant, NodeId id, size_t at, size_t erased, std::string_view word,
                  size_t padding) {
  const std::string_view text = mutant.view().TextOf(mutant[id]);
  const std::span buffer = mutant.text_buffer().first(mutant[id].hi);
  size_t size = 0;
  for (const std::string_view part : {text.substr(0, at), word, text.substr(at + erased)}) {
    size += part.copy(buffer.data() + size, buffer.size() - size);
  }
  // Zeros get past most checks, and other bytes can be traced back from the comparisons.
  const bool are_zeros = padding > 0 && mutant.random().OneIn(3);
  for (; padding > 0 && size < buffer.size(); --padding)
    buffer[size++] = are_zeros ? '\0' : static_cast<char>(mutant.random().Next());
  return mutant.SetText(id, {buffer.data(), size});
}

}  // namespace confute::internal
