#include "engine/choice/floats.h"

#include <confute/internal/float_bits.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>

#include "engine/choice/nans.h"

namespace confute::internal {
namespace {

constexpr double kLargeWhole = 0x1p56;
constexpr uint64_t kQuietNanBits = 0x7FF8000000000000;

uint64_t SignBit(const Node& node) { return uint64_t{1} << (8 * node.width - 1); }

bool IsSubnormal(const Node& node, uint64_t bits) {
  const uint64_t magnitude = bits & (SignBit(node) - 1);
  return magnitude != 0 && magnitude < uint64_t{1} << (node.width == 4 ? 23 : 52);
}

bool IsWithinBounds(const Node& node, uint64_t bits) {
  const int64_t ordinal = ToOrdinal(node, bits);
  return ToOrdinal(node, node.lo) <= ordinal && ordinal <= ToOrdinal(node, node.hi);
}

uint64_t AvoidSubnormal(const Node& node, uint64_t bits) {
  return node.Has(kNoSubnormals) && IsSubnormal(node, bits) ? FloatOrigin(node) : bits;
}

uint64_t Clamp(const Node& node, uint64_t bits) {
  return FromOrdinal(
      node, std::clamp(ToOrdinal(node, bits), ToOrdinal(node, node.lo), ToOrdinal(node, node.hi)));
}

template <class To, class From>
To ConvertFloat(From value) {
  if (!std::isnan(value)) [[likely]]
    return static_cast<To>(value);
  constexpr int kShift = kPayloadBits<To> - kPayloadBits<From>;
  Nan nan = PartsOfNan(value);
  nan.payload = kShift >= 0 ? nan.payload << std::abs(kShift) : nan.payload >> std::abs(kShift);
  return MakeNan<To>(nan);
}

}  // namespace

double AsDouble(float value) { return ConvertFloat<double>(value); }
double AsDouble(long double value) { return ConvertFloat<double>(value); }
float AsFloat(double value) { return ConvertFloat<float>(value); }
long double AsLongDouble(double value) { return ConvertFloat<long double>(value); }

double ToDouble(const Node& node, uint64_t bits) {
  if (node.width == 4) return AsDouble(std::bit_cast<float>(static_cast<uint32_t>(bits)));
  return std::bit_cast<double>(bits);
}

uint64_t ToBits(const Node& node, double value) {
  if (node.width == 4) return std::bit_cast<uint32_t>(AsFloat(value));
  return std::bit_cast<uint64_t>(value);
}

uint64_t QuietBit(const Node& node) { return uint64_t{1} << (node.width == 4 ? 22 : 51); }

int64_t ToOrdinal(const Node& node, uint64_t bits) {
  const auto magnitude = static_cast<int64_t>(bits & (SignBit(node) - 1));
  return (bits & SignBit(node)) != 0 ? ~magnitude : magnitude;
}

uint64_t FromOrdinal(const Node& node, int64_t ordinal) {
  return ordinal < 0 ? static_cast<uint64_t>(~ordinal) | SignBit(node)
                     : static_cast<uint64_t>(ordinal);
}

bool AllowsFloat(const Node& node, uint64_t bits) { return FoldFloat(node, bits) == bits; }

uint64_t FloatOrigin(const Node& node) { return Clamp(node, 0); }

uint64_t NearestFloat(const Node& node, double value) {
  if (std::isnan(value)) return node.Has(kAllowsNan) ? ToBits(node, value) : FloatOrigin(node);
  return AvoidSubnormal(node, Clamp(node, ToBits(node, value)));
}

uint64_t FoldFloat(const Node& node, uint64_t bits) {
  if (IsWithinBounds(node, bits)) return AvoidSubnormal(node, bits);
  if (bits == 0) return FloatOrigin(node);
  if (node.Has(kAllowsNan) && std::isnan(ToDouble(node, bits)))
    return node.width == 4 ? static_cast<uint32_t>(bits) : bits;
  const auto lo = static_cast<uint64_t>(ToOrdinal(node, node.lo));
  const uint64_t count = static_cast<uint64_t>(ToOrdinal(node, node.hi)) - lo + 1;
  return AvoidSubnormal(node, FromOrdinal(node, static_cast<int64_t>(lo + bits % count)));
}

Rank FloatRank(double value) {
  enum Tier : uint8_t { kWhole, kFraction, kLarge, kNan, kTiers };
  const double size = std::fabs(value);
  const auto rank = [&](Tier tier, uint64_t key) {
    return Rank{static_cast<uint8_t>(std::signbit(value) ? kTiers + tier : tier), key};
  };
  if (std::isnan(size)) return rank(kNan, std::bit_cast<uint64_t>(size) ^ kQuietNanBits);
  if (size >= kLargeWhole) return rank(kLarge, std::bit_cast<uint64_t>(size));
  if (size == std::floor(size)) return rank(kWhole, static_cast<uint64_t>(size));
  int exponent = 0;
  const auto mantissa = static_cast<uint64_t>(std::ldexp(std::frexp(size, &exponent), 53));
  const int zeros = std::countr_zero(mantissa);
  const auto denominator_bits = static_cast<uint64_t>(53 - exponent - zeros);
  return rank(kFraction, denominator_bits << 53 | mantissa >> zeros);
}

double SimplestBetween(double lo, double hi) {
  if (std::signbit(hi)) return -SimplestBetween(-hi, -lo);
  if (lo <= 0) return 0;
  for (int bits = 0;; ++bits) {
    const double candidate = std::ldexp(std::ceil(std::ldexp(lo, bits)), -bits);
    if (candidate <= hi) return candidate;
  }
}

}  // namespace confute::internal
