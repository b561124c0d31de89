// A set of code points, bytes or token types.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace confute::internal {

class RangeSet {
 public:
  struct Range {
    uint32_t first;
    uint32_t last;

    bool operator==(const Range&) const = default;
  };

  RangeSet() = default;
  // The ranges may overlap, in any order.
  explicit RangeSet(std::vector<Range> ranges);
  RangeSet(uint32_t first, uint32_t last) : ranges_{{first, last}} {}

  // Every code point that is valid in Unicode text.
  static RangeSet Unicode();

  bool operator==(const RangeSet&) const = default;
  bool empty() const { return ranges_.empty(); }
  bool Has(uint32_t member) const;
  // In order, and with gaps between them.
  std::span<const Range> ranges() const { return ranges_; }

  RangeSet With(const RangeSet& other) const;
  RangeSet Without(const RangeSet& other) const;
  RangeSet Within(const RangeSet& other) const { return Without(Without(other)); }
  // Adds the other case of each ASCII letter.
  RangeSet InBothCases() const;

 private:
  std::vector<Range> ranges_;
};

}  // namespace confute::internal
