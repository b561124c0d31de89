#include "engine/features/adopted/removal.h"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/features/adopted/provider_layout.h"

namespace confute::internal {
namespace {

using CallPair = std::pair<uint32_t, uint32_t>;

std::multimap<CallPair, const Node*> ValuesByCalls(CaseView view) {
  std::multimap<CallPair, const Node*> values;
  uint32_t previous = 0;
  for (const Node& node : view.nodes) {
    if (!node.IsValue()) continue;
    // A loop's flag follows whatever its last turn ended with.
    const bool is_flag = node.IsWhole() && node.hi == 1;
    values.emplace(CallPair(is_flag ? 0 : previous, node.tag.label), &node);
    previous = node.tag.label;
  }
  return values;
}

bool IsSubsequence(std::string_view part, std::string_view whole) {
  for (const char c : whole) {
    if (part.starts_with(c)) part.remove_prefix(1);
  }
  return part.empty();
}

}  // namespace

bool IsMereRemoval(CaseView before, CaseView after) {
  const auto originals = ValuesByCalls(before);
  const auto is_kept = [&](const std::pair<const CallPair, const Node*>& value) {
    const Node& node = *value.second;
    const auto [first, last] = originals.equal_range(value.first);
    return std::any_of(first, last, [&](const auto& original) {
      if (node.kind != Kind::kString) return node.value == original.second->value;
      const std::string_view text = before.TextOf(*original.second);
      return IsShortRead(node) ? after.TextOf(node) == text
                               : IsSubsequence(after.TextOf(node), text);
    });
  };
  const auto values = ValuesByCalls(after);
  return std::all_of(values.begin(), values.end(), is_kept);
}

}  // namespace confute::internal
