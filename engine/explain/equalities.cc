#include "engine/explain/equalities.h"

#include <algorithm>
#include <vector>

#include "engine/choice/integers.h"

namespace confute::internal {
namespace {

constexpr int kEqualityTries = 24;
constexpr int kEnoughJointFailures = 4;

// A multiple or a neighbour may do as well as the equal value, and chance would not find one.
bool FailsOnRelatedValue(Experiments& experiments, NodeId id) {
  const Node& node = experiments.tree()[id];
  if (node.kind != Kind::kInteger) return false;
  const uint64_t own = node.value;
  const uint64_t related[] = {own + 1, own - 1, 2 * own,
                              3 * own, 0 - own, WithMagnitude(node, Magnitude(node) / 2)};
  return std::any_of(std::begin(related), std::end(related), [&](uint64_t value) {
    return value != own && InRange(node, value) &&
           experiments.RunWithValue(id, value) == Effect::kStillFails;
  });
}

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
  return joint_failures >= kEnoughJointFailures &&
         std::none_of(nodes.begin(), nodes.end(),
                      [&](NodeId id) { return FailsOnRelatedValue(experiments, id); });
}

}  // namespace confute::internal
