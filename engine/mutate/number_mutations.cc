// Mutations of one number.

#include <cmath>

#include "engine/choice/floats.h"
#include "engine/choice/integers.h"
#include "engine/choice/sampling.h"
#include "engine/mutate/mutations.h"

namespace confute::internal {
namespace {

bool IsMutableNumber(const Node& node) {
  return (node.kind == Kind::kInteger || node.kind == Kind::kFloat) && node.lo != node.hi;
}

// Gives some number the value that `choose(node)` returns, if that is another one and in range.
template <class Choose>
bool ChangeNumber(Mutant& mutant, Choose choose) {
  const NodeId id = mutant.Pick([](const Node& node) { return IsMutableNumber(node); });
  if (id == kNoNode) return false;
  const Node& node = mutant[id];
  const uint64_t value = choose(node);
  return value != node.value && (node.kind == Kind::kFloat || InRange(node, value)) &&
         mutant.Set(id, value);
}

uint64_t NudgeFloat(const Node& node, double value, Random& random) {
  const uint64_t bits = NearestFloat(node, value);
  const uint64_t distance = 1 + random.SmallUpTo(3);
  return std::isfinite(value) && value != 0 ? (random.OneIn(2) ? bits + distance : bits - distance)
                                            : bits;
}

// Moves to a neighbouring float, changes one decimal place, or multiplies by a simple factor.
uint64_t StepFloat(const Node& node, Random& random) {
  const double value = ToDouble(node);
  if (std::isnan(value) && random.OneIn(2)) return SamplePayload(node, node.value, random);
  if (!std::isfinite(value) || value == 0) return SampleDecimal(node, random);
  if (random.OneIn(4)) return NudgeFloat(node, value, random);
  if (random.OneIn(3)) {
    constexpr double kFactors[] = {-1, 2, 0.5, 10, 0.1};
    return NearestFloat(node, value * random.Pick(kFactors));
  }
  const double unit = std::pow(
      10.0, std::floor(std::log10(std::fabs(value))) - static_cast<double>(random.Below(7)));
  const double steps = static_cast<double>(random.Below(19)) - 9;
  return unit == 0 ? node.value : NearestFloat(node, (std::round(value / unit) + steps) * unit);
}

}  // namespace

bool RedrawNumber(Mutant& mutant) {
  return ChangeNumber(mutant,
                      [&](const Node& node) { return SampleNumber(node, mutant.random()); });
}

// Sets a bound, a power of two or a special float.
bool SetEdgeValue(Mutant& mutant) {
  return ChangeNumber(mutant, [&](const Node& node) { return SampleEdge(node, mutant.random()); });
}

bool StepNumber(Mutant& mutant) {
  Random& random = mutant.random();
  return ChangeNumber(mutant, [&](const Node& node) {
    if (node.kind == Kind::kFloat) return StepFloat(node, random);
    const uint64_t distance = 1 + random.SmallUpTo(random.OneIn(2) ? 3 : (node.hi - node.lo) / 4);
    return random.OneIn(2) ? node.value + distance : node.value - distance;
  });
}

bool SetConstant(Mutant& mutant) {
  Random& random = mutant.random();
  return ChangeNumber(mutant, [&](const Node& node) {
    if (node.kind == Kind::kFloat) {
      const double constant = mutant.constants().PickFloat(random);
      return random.OneIn(3) ? NearestFloat(node, constant) : NudgeFloat(node, constant, random);
    }
    const uint64_t value =
        mutant.constants().PickInteger(random) + (random.OneIn(2) ? 0 : random.Below(3) - 1);
    return InRange(node, value) ? value : Truncate(value, node.width);
  });
}

// This lets -dict apply to numbers. It also gives libFuzzer's comparison hints to builds that lack
// our hooks.
bool MutateNumberBytes(Mutant& mutant) {
  return ChangeNumber(mutant, [&](const Node& node) {
    uint64_t bits = node.value;
    MutateBytes({reinterpret_cast<char*>(&bits), node.width}, node.width);
    return node.Has(kSigned) && node.kind == Kind::kInteger ? SignExtend(bits, node.width) : bits;
  });
}

// Many bugs need equal values, which chance rarely gives.
bool CopyValue(Mutant& mutant) {
  const NodeId id = mutant.Pick(
      [](const Node& node) { return IsMutableNumber(node) || node.kind == Kind::kString; });
  if (id == kNoNode) return false;
  const Node& target = mutant[id];
  const bool needs_same_label = mutant.random().OneIn(2);
  const NodeId from = mutant.Pick([&](const Node& node) {
    return node.kind == target.kind && node.value != target.value &&
           (!needs_same_label || node.tag.label == target.tag.label);
  });
  if (from == kNoNode) return false;
  const Node& donor = mutant[from];
  if (target.kind == Kind::kString) {
    const std::string_view text = mutant.view().TextOf(donor).substr(0, target.hi);
    return text != mutant.view().TextOf(target) && mutant.SetText(id, text);
  }
  return mutant.Set(id, target.kind == Kind::kFloat ? NearestFloat(target, ToDouble(donor))
                                                    : NearestInteger(target, donor));
}

}  // namespace confute::internal
