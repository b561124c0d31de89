#include <confute/gen/arrangements.h>

#include <numeric>

#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr Tag kPickTag = {0, HashName("pick")};

std::vector<size_t> InOrder(size_t count) {
  std::vector<size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

}  // namespace

IndexPicker IndexPicker::Permutation(size_t count) {
  return {count, CheckSizes("Permutations", count, count), /*keeps_order=*/false};
}

IndexPicker IndexPicker::Subset(size_t count, const gen::SizeOptions& options) {
  const SizeRange size = CheckSizes("Subsets", options.min_size, options.max_size);
  if (size.min > count) {
    ReportMisuse(
        Format("gen::Subsets: min_size ({}) is above the number of values ({})", size.min, count));
  }
  return {count, {size.min, std::min(size.max, count)}, /*keeps_order=*/true};
}

std::vector<size_t> IndexPicker::Draw(Chooser& chooser, Tag tag) const {
  if (!keeps_order_) {
    // This is the Fisher-Yates shuffle. If every choice is zero, the order is unchanged.
    chooser.OpenGroup(tag);
    const SpanCloser closer(chooser);
    std::vector<size_t> order = InOrder(count_);
    for (size_t i = 0; i + 1 < count_; ++i) {
      std::swap(order[i], order[i + chooser.Unsigned(kPickTag, 0, count_ - 1 - i)]);
    }
    return order;
  }
  // Each pick is an absolute index, so that deleting one leaves the others as they are. An index
  // that is already taken becomes the first free one.
  std::vector<bool> is_taken(count_);
  std::vector<size_t> picks;
  size_t first_free = 0;
  for (ListCursor cursor(chooser, tag, size_); cursor.Next();) {
    size_t pick = chooser.Unsigned(kPickTag, 0, count_ - 1);
    if (!picks.empty() && pick <= picks.back()) chooser.NoteRepeat();
    if (is_taken[pick]) {
      while (is_taken[first_free]) ++first_free;
      pick = first_free;
    }
    is_taken[picks.emplace_back(pick)] = true;
  }
  std::sort(picks.begin(), picks.end());
  return picks;
}

bool IndexPicker::Invert(const std::vector<size_t>& picks, ChoiceList& out) const {
  if (keeps_order_) {
    for (const size_t pick : picks) out.More(true) && out.Integer(pick);
    return RequireSize(picks.size(), size_, out) && out.More(false);
  }
  if (picks.size() < count_) return out.Refuse("it lacks some of the values");
  std::vector<size_t> order = InOrder(count_);
  for (size_t i = 0; i + 1 < count_; ++i) {
    const auto pick = std::find(order.begin() + i, order.end(), picks[i]);
    out.Integer(pick - order.begin() - i);
    std::swap(order[i], *pick);
  }
  return true;
}

}  // namespace confute::internal
