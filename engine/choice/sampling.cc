#include "engine/choice/sampling.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/choice/floats.h"
#include "engine/choice/integers.h"
#include "engine/choice/node_rule.h"
#include "engine/choice/recipe_layout.h"
#include "engine/choice/strings.h"
#include "engine/choice/weights.h"

namespace confute::internal {
namespace {

using DoubleLimits = std::numeric_limits<double>;
using SingleLimits = std::numeric_limits<float>;

constexpr double kNotableFloats[] = {
    0.0,
    1.0,
    0.5,
    0.1,
    2.0,
    0x1p24,
    0x1p31,
    0x1p53,
    0x1p63,
    DoubleLimits::infinity(),
    DoubleLimits::quiet_NaN(),
    DoubleLimits::signaling_NaN(),
    DoubleLimits::max(),
    DoubleLimits::min(),
    DoubleLimits::denorm_min(),
    DoubleLimits::epsilon(),
    SingleLimits::max(),
    SingleLimits::min(),
    SingleLimits::denorm_min(),
};

constexpr double kPlainNans[] = {DoubleLimits::quiet_NaN(), -DoubleLimits::quiet_NaN(),
                                 DoubleLimits::signaling_NaN()};

constexpr double kPowersOfTen[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};

double WithRandomSign(const Node& node, double value, Random& random) {
  const bool has_negatives = ToDouble(node, node.lo) < 0;
  const bool has_positives = ToDouble(node, node.hi) > 0;
  return has_negatives && (!has_positives || random.OneIn(3)) ? -value : value;
}

// Returns `value` if it is allowed, or else a uniform value rounded to about as few digits.
uint64_t FloatOrUniform(const Node& node, double value, double scale, Random& random) {
  const uint64_t bits = ToBits(node, value);
  if (AllowsFloat(node, bits)) return bits;
  const double uniform = ToDouble(node, SampleUniform(node, random));
  const uint64_t rounded = ToBits(node, std::round(uniform * scale) / scale);
  return AllowsFloat(node, rounded) ? rounded : ToBits(node, uniform);
}

uint64_t SampleDyadic(const Node& node, Random& random) {
  const double scale = std::ldexp(1.0, static_cast<int>(random.SmallUpTo(12)));
  const double value = static_cast<double>(random.SmallUpTo(4095)) / scale;
  return FloatOrUniform(node, WithRandomSign(node, value, random), scale, random);
}

uint64_t SampleRank(const Node& node, uint64_t max_rank, Random& random) {
  const uint64_t rank = random.SmallUpTo(std::min(max_rank, node.hi - node.lo));
  return IntegerOfRank(node, rank).value_or(node.lo);
}

}  // namespace

std::vector<uint64_t> NotableValues(const Node& node) {
  std::vector<uint64_t> values;
  const auto add = [&](uint64_t value) {
    if (std::find(values.begin(), values.end(), value) == values.end()) values.push_back(value);
  };
  if (node.kind == Kind::kFloat) {
    for (const double value : kNotableFloats) {
      add(NearestFloat(node, value));
      add(NearestFloat(node, -value));
    }
    return values;
  }
  const uint64_t origin = IntegerOrigin(node);
  for (const uint64_t value : {origin, node.hi, node.lo, origin + 1, origin - 1, node.value + 1,
                               node.value - 1, origin + 2, node.hi - 1, node.lo + 1}) {
    if (InRange(node, value)) add(value);
  }
  return values;
}

uint64_t SampleUniform(const Node& node, Random& random) {
  if (node.kind == Kind::kAlternative) return SampleAlternative(node, random);
  if (node.kind != Kind::kFloat) return node.lo + random.UpTo(node.hi - node.lo);
  const double lo = ToDouble(node, node.lo);
  const double length = ToDouble(node, node.hi) - lo;
  if (std::isfinite(length) && !random.OneIn(8)) {
    return NearestFloat(node, lo + length * random.Fraction());
  }
  return FoldFloat(node, Truncate(random.Next(), node.width));
}

uint64_t SamplePayload(const Node& node, uint64_t nan, Random& random) {
  const uint64_t most = QuietBit(node) - 1;
  const uint64_t payloads[] = {1, most, 1 + random.SmallUpTo(most - 1), 1 + random.Below(most)};
  return (nan & ~most) | random.Pick(payloads);
}

uint64_t SampleEdge(const Node& node, Random& random) {
  if (node.kind == Kind::kFloat) {
    // Bounds and NaNs are picked apart, so that more notable values do not make them rarer.
    if (random.OneIn(3)) return random.OneIn(2) ? node.lo : node.hi;
    const double value = node.Has(kAllowsNan) && random.OneIn(3)
                             ? random.Pick(kPlainNans)
                             : WithRandomSign(node, random.Pick(kNotableFloats), random);
    const uint64_t bits = NearestFloat(node, value);
    const bool varies_payload = std::isnan(ToDouble(node, bits)) && random.OneIn(3);
    return varies_payload ? SamplePayload(node, bits, random) : bits;
  }
  const uint64_t offset = random.OneIn(3) ? random.Below(3) - 1 : 0;
  uint64_t value = 0;
  if (random.OneIn(2)) {
    const uint64_t boundaries[] = {node.lo, node.hi, IntegerOrigin(node)};
    value = random.Pick(boundaries) + offset;
  } else {
    // Types overflow at byte boundaries, so those bits are preferred.
    const uint64_t bit =
        random.OneIn(2) ? random.Below(8 * uint64_t{node.width}) : 8 * random.Below(node.width) + 7;
    value = (uint64_t{1} << bit << random.Below(2)) - random.Below(2) + offset;
    if (node.Has(kSigned) && random.OneIn(2)) value = 0 - value;
  }
  if (InRange(node, value)) return value;
  return random.OneIn(2) ? node.lo : node.hi;
}

uint64_t SampleDecimal(const Node& node, Random& random) {
  const double scale = kPowersOfTen[random.SmallUpTo(std::size(kPowersOfTen) - 1)];
  const auto digits = static_cast<double>(random.SmallUpTo(random.OneIn(4) ? UINT32_MAX : 9999));
  const double value = random.OneIn(8) ? digits * scale : digits / scale;
  return FloatOrUniform(node, WithRandomSign(node, value, random), scale, random);
}

uint64_t SampleNumber(const Node& node, Random& random) {
  if (const NodeRule* rule = FindNodeRule(node); rule != nullptr && rule->sample != nullptr)
    return rule->sample(node, random, /*case_seed=*/0);
  if (IsSize(node) || IsRecipeSize(node)) return node.lo + random.SmallUpTo(node.hi - node.lo);
  if (IsRecipeBits(node)) return random.OneIn(6) ? random.SmallUpTo(node.hi) : node.hi;
  const bool is_float = node.kind == Kind::kFloat;
  if (!is_float && (node.kind == Kind::kAlternative || node.hi - node.lo < 16)) {
    return SampleUniform(node, random);
  }
  switch (random.Below(8)) {
    case 0:
      return SampleEdge(node, random);
    case 1:
    case 2:
      return is_float ? SampleDyadic(node, random) : SampleRank(node, 255, random);
    case 3:
    case 4:
      return is_float ? SampleDecimal(node, random) : SampleRank(node, UINT64_MAX, random);
    default:
      return SampleUniform(node, random);
  }
}

uint64_t SampleSimpleNumber(const Node& node, Random& random) {
  if (random.OneIn(4)) return SampleNumber(node, random);
  if (node.kind == Kind::kFloat) return SampleDyadic(node, random);
  if (node.kind == Kind::kAlternative) return SampleUniform(node, random);
  return SampleRank(node, random.OneIn(2) ? 3 : 255, random);
}

void SampleBytes(const Node& node, std::span<char> out, Random& random) {
  // The lowest limit gives runs and repeats. The others add letters, then the rest of ASCII.
  constexpr uint64_t kRankLimits[] = {2, 62, 95, 95, 128, 256};
  const uint64_t limit = node.Has(kCharacters) || random.OneIn(4) ? random.Pick(kRankLimits) : 256;
  for (char& byte : out) {
    byte = static_cast<char>(ByteOfRank(node, static_cast<uint8_t>(random.Below(limit))));
  }
}

void SampleSimpleBytes(const Node& node, std::span<char> out, Random& random) {
  for (char& byte : out) {
    byte = static_cast<char>(ByteOfRank(node, static_cast<uint8_t>(random.SmallUpTo(UINT8_MAX))));
  }
}

std::string SampleSchedule(Random& random) {
  std::string seed(7, 'a');
  for (char& letter : seed) letter = static_cast<char>('a' + random.Below(26));
  return seed;
}

}  // namespace confute::internal
