#include "engine/choice/size.h"

#include <algorithm>
#include <tuple>

#include "engine/choice/integers.h"
#include "engine/choice/recipe_layout.h"
#include "engine/choice/strings.h"

namespace confute::internal {
namespace {

// Yields the CountChoices(view) ranks of a case, in order.
class RankReader {
 public:
  explicit RankReader(CaseView view) : view_(view) {}

  Rank Next() {
    if (!bytes_.empty()) {
      const auto byte = static_cast<uint8_t>(bytes_.front());
      bytes_.remove_prefix(1);
      return {.key = ByteRank(view_[next_ - 1], byte)};
    }
    while (!view_[next_].IsChoice()) ++next_;
    const Node& node = view_[next_++];
    if (node.kind == Kind::kString) bytes_ = view_.TextOf(node);
    return RankOf(node);
  }

 private:
  CaseView view_;
  NodeId next_ = 0;
  std::string_view bytes_;
};

}  // namespace

uint64_t CountChoices(CaseView view) {
  uint64_t length = 0;
  for (const Node& node : view.nodes) {
    if (node.IsChoice()) length += node.kind == Kind::kString ? 1 + node.text_size() : 1;
  }
  return length;
}

uint64_t Length(CaseView view) {
  uint64_t length = CountChoices(view);
  for (const Node& node : view.nodes) {
    if (IsRecipeSize(node)) length += ExpandedLength(node.value);
  }
  return length;
}

uint64_t CountExpandedElements(CaseView view) { return Length(view) / ExpandedLength(1); }

Rank RankOf(const Node& node) {
  if (node.kind == Kind::kFloat) return FloatRank(ToDouble(node));
  if (node.kind == Kind::kString) return {.key = node.text_size()};
  return {.key = node.IsWhole() ? IntegerRank(node) : node.value};
}

std::strong_ordering CompareRanks(CaseView a, CaseView b) {
  RankReader left(a);
  RankReader right(b);
  const uint64_t left_length = CountChoices(a);
  const uint64_t right_length = CountChoices(b);
  for (uint64_t i = 0; i < std::min(left_length, right_length); ++i) {
    if (const auto order = left.Next() <=> right.Next(); std::is_neq(order)) return order;
  }
  return left_length <=> right_length;
}

std::strong_ordering CompareSize(CaseView a, CaseView b) {
  if (const auto order = Length(a) <=> Length(b); std::is_neq(order)) return order;
  if (const auto order = CompareRanks(a, b); std::is_neq(order)) return order;
  const auto size_of = [](std::string_view words) {
    return std::tuple(std::count(words.begin(), words.end(), ' '), words.size());
  };
  if (const auto order = size_of(a.schedule) <=> size_of(b.schedule); std::is_neq(order))
    return order;
  return a.schedule.compare(b.schedule) <=> 0;
}

}  // namespace confute::internal
