// How the parts of a state machine's program are drawn at random.

#include <algorithm>

#include "engine/choice/random_supplier.h"
#include "engine/choice/sampling.h"
#include "engine/features/machines/machines.h"
#include "engine/observe/points.h"

namespace confute::internal {

// When every command is used, those that undo others keep the state small. So half of the cases
// switch off about a third of the commands, which is known as swarm testing.
uint64_t SampleSwarmCommand(const Node& node, Random& random, uint64_t case_seed) {
  constexpr int kMaxTries = 16;
  uint64_t command = 0;
  for (int tries = 0; tries < kMaxTries; ++tries) {
    command = SampleUniform(node, random);
    if (case_seed % 2 == 0 || Mix(Combine(case_seed, command)) % 3 != 0) break;
  }
  return command;
}

uint64_t SampleSwitchPoint(const Node& node, Random& random, uint64_t /*case_seed*/) {
  return SamplePoint(node.hi, random);
}

// Programs are longer than other lists, since a bug needs several steps.
std::optional<uint64_t> SampleStepCount(const Node& node, Random& random,
                                        const RandomStyle& style) {
  if (style.favour_simple) return std::nullopt;
  return random.UpTo(std::min<uint64_t>(node.hi - node.lo, style.scale + 1));
}

// Most races take one or two switches, and each further one may undo them.
std::optional<uint64_t> SampleSwitchCount(const Node& node, Random& random,
                                          const RandomStyle& /*style*/) {
  return random.OneIn(4) ? std::min(node.hi - node.lo, 1 + random.SmallUpTo(2) / 2) : 0;
}

}  // namespace confute::internal
