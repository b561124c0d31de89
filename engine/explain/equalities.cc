// Finds values that matter only in being equal to each other.

#include <algorithm>
#include <string>

#include "absl/algorithm/container.h"
#include "engine/choice/integers.h"
#include "engine/explain/claims.h"
#include "engine/explain/other_values.h"

namespace confute::internal {
namespace {

constexpr int kEqualityTries = 24;
constexpr int kEnoughJointFailures = 4;
constexpr NodeId kMaxPartsChanged = 32;

// A multiple, a neighbour or a longer string may fail as the equal value does, and random values
// would not find those.
void RunRelatedValues(Experiments& experiments, NodeId id) {
  const Tree& tree = experiments.tree();
  const Node& node = tree[id];
  if (node.kind == Kind::kInteger) {
    const uint64_t own = node.value;
    for (const uint64_t value :
         {own + 1, own - 1, 2 * own, 3 * own, 0 - own, WithMagnitude(node, Magnitude(node) / 2)}) {
      if (InRange(node, value)) experiments.Run(Edit(tree).Set(id, value));
    }
  } else if (node.kind == Kind::kString) {
    const std::string own(tree.TextOf(id));
    for (const std::string& text : {own + own, own + "1", "1" + own, own + " ", " " + own,
                                    own.substr(0, own.size() / 2), own.substr(own.size() / 2)}) {
      experiments.Run(Edit(tree).SetText(id, text));
    }
  } else if (node.kind == Kind::kElement) {
    experiments.Run(Edit(tree).Insert(id, id, tree.After(id)));
    experiments.Run(Edit(tree).Erase(id));
  }
}

bool FailsWhenChangedAlone(Experiments& experiments, NodeId id) {
  const auto goes_on = [&] {
    return !experiments.FailsWhenChanged(id) && !experiments.IsOutOfBudget();
  };
  const NodeId end = std::min(experiments.tree().After(id), id + kMaxPartsChanged);
  for (NodeId part = id; part < end && goes_on(); ++part) RunRelatedValues(experiments, part);
  if (!goes_on()) return true;
  const Enumeration all = EnumerateValues(experiments, id, [&](const Edit& edit) {
    experiments.Run(edit);
    return goes_on();
  });
  if (all == Enumeration::kTooLarge)
    SearchWithin(experiments, id, [&](Effect) { return goes_on(); });
  return !goes_on();
}

}  // namespace

bool MustBeEqual(Experiments& experiments, std::span<const NodeId> nodes) {
  const Tree& tree = experiments.tree();
  const NodeId first = nodes.front();
  int joint_failures = 0;
  for (int i = 0; i < kEqualityTries && joint_failures < kEnoughJointFailures; ++i) {
    if (experiments.IsOutOfBudget()) return false;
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
         absl::c_none_of(nodes, [&](NodeId id) { return FailsWhenChangedAlone(experiments, id); });
}

}  // namespace confute::internal
