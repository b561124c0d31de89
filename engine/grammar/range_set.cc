#include "engine/grammar/range_set.h"

#include <algorithm>

#include "engine/support/utf8.h"

namespace confute::internal {

RangeSet::RangeSet(std::vector<Range> ranges) {
  std::sort(ranges.begin(), ranges.end(), [](Range a, Range b) { return a.first < b.first; });
  for (const Range& range : ranges) {
    if (!ranges_.empty() && range.first <= ranges_.back().last + 1) {
      ranges_.back().last = std::max(ranges_.back().last, range.last);
    } else {
      ranges_.push_back(range);
    }
  }
}

RangeSet RangeSet::Unicode() {
  return RangeSet({{0, kFirstHighSurrogate - 1}, {kLastSurrogate + 1, kLastCodePoint}});
}

bool RangeSet::Has(uint32_t member) const {
  const auto range = std::partition_point(ranges_.begin(), ranges_.end(),
                                          [member](Range range) { return range.last < member; });
  return range != ranges_.end() && range->first <= member;
}

RangeSet RangeSet::With(const RangeSet& other) const {
  std::vector<Range> both = ranges_;
  both.insert(both.end(), other.ranges_.begin(), other.ranges_.end());
  return RangeSet(std::move(both));
}

RangeSet RangeSet::Without(const RangeSet& other) const {
  RangeSet rest;
  auto hole = other.ranges_.begin();
  for (auto [first, last] : ranges_) {
    for (; hole != other.ranges_.end() && hole->first <= last; ++hole) {
      if (hole->first > first) rest.ranges_.push_back({first, hole->first - 1});
      first = std::max(first, hole->last + 1);
      if (hole->last > last) break;  // It may cut the next range too.
    }
    if (first <= last) rest.ranges_.push_back({first, last});
  }
  return rest;
}

RangeSet RangeSet::InBothCases() const {
  std::vector<Range> both = ranges_;
  for (uint32_t upper = 'A', lower = 'a'; upper <= 'Z'; ++upper, ++lower) {
    if (Has(upper) || Has(lower)) both.insert(both.end(), {{upper, upper}, {lower, lower}});
  }
  return RangeSet(std::move(both));
}

}  // namespace confute::internal
