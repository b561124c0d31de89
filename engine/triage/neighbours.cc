#include "engine/triage/neighbours.h"

#include <cmath>
#include <string>

#include "engine/choice/edit.h"
#include "engine/choice/floats.h"
#include "engine/choice/integers.h"
#include "engine/choice/sampling.h"

namespace confute::internal {
namespace {

uint64_t NearbyNumber(const Node& node, Random& random) {
  if (random.OneIn(2)) return SampleNumber(node, random);
  if (node.kind == Kind::kFloat) {
    const double change =
        std::ldexp(random.Fraction() - 0.5, 2 - static_cast<int>(random.Below(6)));
    return NearestFloat(node, ToDouble(node) * (1 + change));
  }
  const uint64_t step = 1 + random.SmallUpTo(15);
  const uint64_t value = random.OneIn(2) ? node.value + step : node.value - step;
  return InRange(node, value) ? value : IntegerOrigin(node);
}

std::string NearbyText(const Node& node, std::string text, Random& random) {
  if (text.empty() || random.OneIn(8)) {
    text.insert(random.UpTo(text.size()), 1, static_cast<char>(random.Next()));
  } else if (random.OneIn(4)) {
    text.erase(random.Below(text.size()), 1);
  } else {
    SampleBytes(node, {&random.Pick(text), 1}, random);
  }
  return text;
}

}  // namespace

Case RandomNeighbour(const Tree& tree, Random& random) {
  Edit edit(tree);
  if (tree.size() == 0) return edit.Build();
  const auto id = static_cast<NodeId>(random.Below(tree.size()));
  const Node& node = tree[id];
  if (node.kind == Kind::kElement) {
    edit.Erase(id);
  } else if (node.kind == Kind::kString) {
    edit.SetText(id, NearbyText(node, std::string(tree.TextOf(id)), random));
  } else if (node.IsValue()) {
    edit.Set(id, NearbyNumber(node, random));
  }
  return edit.Build();
}

}  // namespace confute::internal
