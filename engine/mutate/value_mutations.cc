// Mutations of one number or string.

#include <algorithm>
#include <cstring>

#include "engine/choice/floats.h"
#include "engine/choice/integers.h"
#include "engine/choice/sampling.h"
#include "engine/mutate/mutations.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::weak]] size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace confute::internal {
namespace {

bool IsMutableNumber(const Node& node) {
  return (node.kind == Kind::kInteger || node.kind == Kind::kFloat) && node.lo != node.hi;
}

}  // namespace

size_t MutateBytes(std::span<char> buffer, size_t size) {
  if (LLVMFuzzerMutate == nullptr || buffer.empty()) return 0;
  return LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(buffer.data()), size, buffer.size());
}

bool RedrawNumber(Mutant& mutant) {
  const NodeId id = mutant.Pick(IsMutableNumber);
  if (id == kNoNode) return false;
  const uint64_t value = SampleNumber(mutant[id], mutant.random());
  return value != mutant[id].value && mutant.Set(id, value);
}

bool StepNumber(Mutant& mutant) {
  const NodeId id = mutant.Pick(IsMutableNumber);
  if (id == kNoNode) return false;
  const Node& node = mutant[id];
  Random& random = mutant.random();
  const uint64_t distance = 1 + random.SmallUpTo(15);
  const uint64_t value = random.OneIn(2) ? node.value + distance : node.value - distance;
  return (node.kind == Kind::kFloat || InRange(node, value)) && mutant.Set(id, value);
}

bool MutateNumberBytes(Mutant& mutant) {
  const NodeId id = mutant.Pick(IsMutableNumber);
  if (id == kNoNode) return false;
  const Node& node = mutant[id];
  uint64_t value = node.value;
  return MutateBytes({reinterpret_cast<char*>(&value), node.width}, node.width) != 0 &&
         mutant.Set(id, value);
}

// Many bugs need equal values, which chance rarely gives.
bool CopyValue(Mutant& mutant) {
  const NodeId id = mutant.Pick(
      [](const Node& node) { return IsMutableNumber(node) || node.kind == Kind::kString; });
  if (id == kNoNode) return false;
  const Node& target = mutant[id];
  const NodeId from = mutant.Pick(
      [&](const Node& node) { return node.kind == target.kind && node.value != target.value; });
  if (from == kNoNode) return false;
  const Node& donor = mutant[from];
  if (target.kind == Kind::kString)
    return mutant.SetText(id, mutant.view().TextOf(donor).substr(0, target.hi));
  return mutant.Set(id, target.kind == Kind::kFloat ? NearestFloat(target, ToDouble(donor))
                                                    : NearestInteger(target, donor));
}

bool MutateStringBytes(Mutant& mutant) {
  const NodeId id =
      mutant.Pick([](const Node& node) { return node.kind == Kind::kString && node.hi > 0; });
  if (id == kNoNode) return false;
  const std::string_view text = mutant.view().TextOf(mutant[id]);
  const std::span buffer = mutant.text_buffer().first(
      std::min<size_t>(mutant[id].hi, text.size() + mutant.max_growth()));
  text.copy(buffer.data(), buffer.size());
  size_t size = MutateBytes(buffer, text.size());
  if (size == 0) {
    size = mutant.random().SmallUpTo(buffer.size());
    SampleBytes(mutant[id], buffer.first(size), mutant.random());
  }
  return mutant.SetText(id, {buffer.data(), size});
}

}  // namespace confute::internal
