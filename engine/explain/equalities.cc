#include "engine/explain/equalities.h"

#include <algorithm>
#include <vector>

namespace confute::internal {
namespace {

constexpr int kEqualityTries = 24;
constexpr int kEnoughJointFailures = 4;

}  // namespace

bool MustBeEqual(Experiments& experiments, std::span<const NodeId> nodes) {
  const Tree& tree = experiments.tree();
  const NodeId first = nodes.front();
  int joint_failures = 0;
  for (int i = 0; i < kEqualityTries && joint_failures < kEnoughJointFailures; ++i) {
    if (experiments.IsSpent()) return false;
    const Effect alone = experiments.Run(Edit(tree).Refill(first, Fill::kRandom), /*scale=*/4);
    const Tree varied(experiments.last_recorded());
    if (first >= varied.size() || Hash(varied.view(), first) == Hash(tree.view(), first)) continue;
    if (alone == Effect::kStillFails) return false;

    // The others can be found again only if nothing after the first has moved.
    const NodeId shift = varied.After(first) - tree.After(first);
    if (varied.size() != tree.size() + shift) continue;
    Edit joint(varied);
    for (const NodeId other : nodes.subspan(1)) joint.Replace(other + shift, first);
    if (experiments.Run(joint) == Effect::kStillFails) ++joint_failures;
  }
  return joint_failures >= kEnoughJointFailures;
}

}  // namespace confute::internal
