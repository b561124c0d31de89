#include <confute/gen/arrays.h>
#include <confute/gen/integers.h>

#include <algorithm>
#include <bit>

#include "engine/support/format.h"
#include "gens/contest/free_slots.h"

namespace confute::internal {

DistinctGenerator::DistinctGenerator(int64_t lo, int64_t hi, const gen::ManyOptions& options)
    : lo_(lo), hi_(hi), size_(CheckManySizes("DistinctIntegers", options)) {
  if (lo > hi) ReportBadBounds("DistinctIntegers", lo, hi, "the range is empty");
  const uint64_t last = static_cast<uint64_t>(hi) - static_cast<uint64_t>(lo);
  if (last < size_.max) size_.max = static_cast<size_t>(last) + 1;
  if (size_.min > size_.max)
    ReportBadBounds("DistinctIntegers", lo, hi, Format("there are not {} of them", size_.min));
}

std::vector<int64_t> DistinctGenerator::DrawNode(Source& source, Tag tag) const {
  const auto base = static_cast<uint64_t>(lo_);
  FreeSlots slots(static_cast<uint64_t>(hi_) - base);
  const auto draw = [&](Source& s) {
    const Chooser::Mark mark = ChooserOf(s).GetMark();
    const int64_t wanted = internal::DrawNode(s, {0, kTypeId<int64_t>}, gen::Integers(lo_, hi_));
    const uint64_t value = base + slots.Take(static_cast<uint64_t>(wanted) - base);
    ChooserOf(s).Amend(mark, value);
    return static_cast<int64_t>(value);
  };
  return DrawVector(source, tag, size_, [&](size_t /*index*/) { return source.Draw(draw); });
}

OrderGenerator::OrderGenerator(const gen::ManyOptions& options, int first)
    : size_(CheckManySizes("Orders", options)), first_(first) {}

// Each element says how many earlier ones are greater, which fixes the order. Deleting the last
// element then leaves the order of the others as it was.
std::vector<int> OrderGenerator::DrawNode(Source& source, Tag tag) const {
  std::vector<int> order = DrawVector(source, tag, size_, [&](size_t index) {
    return static_cast<int>(ChooserOf(source).Unsigned({}, 0, index));
  });
  // A Fenwick tree over the values that the later elements have not taken.
  const size_t size = order.size();
  std::vector<int> counts(size + 1);
  for (size_t i = 1; i <= size; ++i) counts[i] = static_cast<int>(i & (0 - i));
  for (size_t index = size; index-- > 0;) {
    int smaller = static_cast<int>(index) - order[index];
    size_t value = 0;
    for (size_t step = std::bit_floor(size); step > 0; step /= 2) {
      if (value + step > size) continue;
      if (counts[value + step] > smaller) {
        --counts[value + step];
      } else {
        value += step;
        smaller -= counts[value];
      }
    }
    order[index] = first_ + static_cast<int>(value);
  }
  return order;
}

PartitionGenerator::PartitionGenerator(int64_t total, const gen::PartitionOptions& options)
    : total_(total), min_part_(options.min_part) {
  SizeRange parts = CheckManySizes("Partitions", {options.min_parts, options.max_parts});
  parts.min = std::max<size_t>(parts.min, 1);
  if (min_part_ > 0 && total >= 0) parts.max = std::min<uint64_t>(parts.max, total / min_part_);
  if (total < 0 || min_part_ < 0 || parts.min > parts.max) {
    ReportMisuse(Format("gen::Partitions: {} cannot be cut into {} of at least {}", total,
                        Count(parts.min, "part"), min_part_));
  }
  cuts_ = {parts.min - 1, parts.max - 1};
}

std::vector<int64_t> PartitionGenerator::DrawNode(Source& source, Tag tag) const {
  std::vector<int64_t> parts = DrawVector(source, tag, cuts_, [&](size_t /*index*/) {
    return static_cast<int64_t>(ChooserOf(source).Unsigned({}, 0, total_));
  });
  // The amount beyond the parts' minimums depends on their number, so cuts are reduced to it only
  // now.
  const int64_t spare = total_ - min_part_ * static_cast<int64_t>(parts.size() + 1);
  for (int64_t& cut : parts) cut = cut > spare ? cut % (spare + 1) : cut;
  std::sort(parts.begin(), parts.end());
  parts.push_back(spare);
  std::adjacent_difference(parts.begin(), parts.end(), parts.begin());
  for (int64_t& part : parts) part += min_part_;
  return parts;
}

LettersGenerator::LettersGenerator(const gen::LetterOptions& options)
    : alphabet_(options.alphabet),
      size_(CheckManySizes("Letters", {options.min_size, options.max_size})) {
  if (alphabet_.empty()) ReportMisuse("gen::Letters: the alphabet is empty");
}

std::string LettersGenerator::DrawNode(Source& source, Tag tag) const {
  const auto letter = [&](Source& s) {
    return alphabet_[ChooserOf(s).Unsigned({}, 0, alphabet_.size() - 1)];
  };
  const std::vector<char> letters =
      DrawVector(source, tag, size_, [&](size_t /*index*/) { return source.Draw(letter); });
  return {letters.begin(), letters.end()};
}

void CheckGrid(const gen::GridOptions& options) {
  const size_t rows = options.max_rows;
  const size_t columns = options.max_columns;
  if (std::max(rows, columns) > kMaxRecipeElements ||
      uint64_t{rows} * columns > kMaxRecipeElements) {
    ReportMisuse(Format("gen::Grids: {} by {} is over the limit of {} cells", rows, columns,
                        kMaxRecipeElements));
  }
  if (options.min_rows > rows)
    ReportBadBounds("Grids", size_t{options.min_rows}, rows, "no number of rows is in range");
  if (options.min_columns > columns)
    ReportBadBounds("Grids", size_t{options.min_columns}, columns,
                    "no number of columns is in range");
}

std::string NameCell(size_t row, size_t column) { return Format(".[{}][{}]", row, column); }

}  // namespace confute::internal
