#include "engine/choice/listing.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "engine/choice/floats.h"
#include "engine/choice/integers.h"

namespace confute::internal {
namespace {

template <class Float>
constexpr auto LeadingFloats() {
  using Limits = std::numeric_limits<Float>;
  using Bits = std::conditional_t<sizeof(Float) == 4, uint32_t, uint64_t>;
  constexpr Float kSizes[] = {0, 1, 2, 0.5, 3, 4, 1.5, 0.25, 5, 10, 0.75, 100};
  constexpr Float kExtremes[] = {Limits::infinity(),     Limits::quiet_NaN(), Limits::max(),
                                 Limits::min(),          Limits::epsilon(),   Limits::denorm_min(),
                                 Limits::signaling_NaN()};
  std::array<uint64_t, 2 * (std::size(kSizes) + std::size(kExtremes))> all{};
  size_t count = 0;
  const auto add = [&](Float size) {
    all[count++] = std::bit_cast<Bits>(size);
    all[count++] = std::bit_cast<Bits>(size) | uint64_t{1} << (8 * sizeof(Float) - 1);
  };
  for (const Float size : kSizes) add(size);
  for (const Float size : kExtremes) add(size);
  return all;
}

constexpr auto kLeadingSingles = LeadingFloats<float>();
constexpr auto kLeadingDoubles = LeadingFloats<double>();

// The origin has place zero.
constexpr uint64_t kFirstSpreadPlace = 1 + kLeadingDoubles.size();

// Ordinals without the subnormals, where they are not allowed: there are too many to step over.
class FloatLine {
 public:
  explicit FloatLine(const Node& node)
      : node_(node),
        gap_(node.Has(kNoSubnormals) ? (int64_t{1} << (node.width == 4 ? 23 : 52)) - 1 : 0) {}

  uint64_t last_offset() const { return Position(node_.hi) - Position(node_.lo); }

  uint64_t ValueAt(uint64_t offset) const {
    const auto position = static_cast<int64_t>(Position(node_.lo) + offset);
    return FromOrdinal(node_, position + (position > 0 ? gap_ : position < -1 ? -gap_ : 0));
  }

 private:
  uint64_t Position(uint64_t bits) const {
    const int64_t ordinal = ToOrdinal(node_, bits);
    return static_cast<uint64_t>(ordinal >= 0 ? std::max<int64_t>(ordinal - gap_, 0)
                                              : std::min<int64_t>(ordinal + gap_, -1));
  }

  const Node& node_;
  int64_t gap_;
};

// Counting with the bits reversed halves the gaps between visited values again and again.
uint64_t Reversed(uint64_t index, uint64_t width) {
  uint64_t reversed = 0;
  for (; index != 0; index >>= 1) reversed |= (index & 1) << --width;
  return reversed;
}

// The places of a range that is too wide to count are never all reached.
uint64_t LastSpreadPlace(const Node& node) {
  const uint64_t width = std::bit_width(FloatLine(node).last_offset());
  return width == 64 ? UINT64_MAX : kFirstSpreadPlace + (uint64_t{1} << width) - 1;
}

// Those of both signs, quiet and signalling.
uint64_t CountNans(const Node& node) { return node.Has(kAllowsNan) ? 4 * QuietBit(node) - 2 : 0; }

uint64_t NanAt(const Node& node, uint64_t index) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  return ToBits(node, index % 2 == 0 ? kInfinity : -kInfinity) + 1 + index / 2;
}

std::optional<uint64_t> FloatAtPlace(const Node& node, uint64_t place) {
  if (place == 0) return FloatOrigin(node);
  const auto& leading = node.width == 4 ? kLeadingSingles : kLeadingDoubles;
  uint64_t bits = 0;
  if (place < kFirstSpreadPlace) {
    bits = leading[place - 1];
  } else if (const uint64_t last = LastSpreadPlace(node); place > last) {
    bits = NanAt(node, place - last - 1);
  } else {
    const FloatLine line(node);
    const uint64_t offset = Reversed(place - kFirstSpreadPlace, std::bit_width(line.last_offset()));
    if (offset > line.last_offset()) return std::nullopt;
    bits = line.ValueAt(offset);
  }
  if (place >= kFirstSpreadPlace &&
      std::find(leading.begin(), leading.end(), bits) != leading.end())
    return std::nullopt;
  return bits != FloatOrigin(node) && AllowsFloat(node, bits) ? std::optional(bits) : std::nullopt;
}

uint64_t LastPlace(const Node& node) {
  if (node.kind != Kind::kFloat) return node.Has(kCharacters) ? UINT8_MAX : node.hi - node.lo;
  const uint64_t last = LastSpreadPlace(node);
  return last == UINT64_MAX ? last : last + CountNans(node);
}

}  // namespace

std::optional<uint64_t> ValueAtPlace(const Node& node, uint64_t place) {
  if (place > LastPlace(node)) return std::nullopt;
  return node.kind == Kind::kFloat ? FloatAtPlace(node, place) : IntegerOfRank(node, place);
}

std::optional<uint64_t> FirstPlaceFrom(const Node& node, uint64_t place) {
  for (const uint64_t last = LastPlace(node); place <= last; ++place) {
    if (ValueAtPlace(node, place)) return place;
  }
  return std::nullopt;
}

}  // namespace confute::internal
