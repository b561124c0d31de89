#include "engine/grammar/parse_tree.h"

#include <algorithm>

namespace confute::internal {

std::vector<PartId> ParseTree::Children(PartId id) const {
  std::vector<PartId> children;
  for (PartId child = id + 1; child < After(id); child = After(child)) children.push_back(child);
  return children;
}

const TreePart* ParseTree::FindLiteral(PartId first, PartId last) const {
  const TreePart* const end = parts.data() + last;
  const TreePart* const found = std::find_if(parts.data() + first, end,
                                             [](const TreePart& part) { return part.IsLiteral(); });
  return found == end ? nullptr : found;
}

Slot ParseTree::SlotOf(PartId parent, const std::vector<PartId>& children, size_t from,
                       size_t to) const {
  const auto part_at = [&](size_t i) { return i < children.size() ? children[i] : After(parent); };
  const auto byte_at = [&](size_t i) {
    return i < children.size() ? parts[children[i]].begin : parts[parent].end;
  };
  return {parent, part_at(from), part_at(to), byte_at(from), byte_at(to)};
}

ParseTree ParseTree::Copy(const Slot& slot) const {
  ParseTree copy = {text.substr(slot.begin, slot.end - slot.begin),
                    {parts.begin() + slot.first, parts.begin() + slot.last}};
  for (TreePart& part : copy.parts) {
    part.begin -= slot.begin;
    part.end -= slot.begin;
  }
  return copy;
}

ParseTree ParseTree::With(const Slot& slot, const ParseTree& fragment, std::string_view before,
                          std::string_view after) const {
  ParseTree result;
  result.text.reserve(text.size() + fragment.text.size() + before.size() + after.size());
  result.text.append(text, 0, slot.begin).append(before).append(fragment.text).append(after);
  const auto rest = static_cast<uint32_t>(result.text.size());
  result.text.append(text, slot.end);

  const auto from_fragment = [&](uint32_t at) {
    return slot.begin + (at == 0 ? 0 : at + static_cast<uint32_t>(before.size()));
  };
  uint32_t fragment_end = 0;  // Only white space and comments come after this.
  for (PartId root = 0; root < fragment.size(); root = fragment.After(root))
    fragment_end = fragment[root].end;
  const auto from_rest = [&](uint32_t at) {
    return at == slot.end ? from_fragment(fragment_end) : rest + (at - slot.end);
  };

  result.parts.resize(size() + fragment.size() - (slot.last - slot.first));
  TreePart* out = std::copy_n(parts.data(), slot.first, result.parts.data());
  for (PartId id = 0; id < slot.first; id = IsAround(id, slot) ? id + 1 : After(id)) {
    if (!IsAround(id, slot)) continue;
    result.parts[id].end = from_rest(parts[id].end);
    result.parts[id].extent += result.size() - size();
  }
  for (const TreePart& part : fragment.parts)
    *out++ = {part.symbol, from_fragment(part.begin), from_fragment(part.end), part.extent};
  for (PartId id = slot.last; id < size(); ++id)
    *out++ = {parts[id].symbol, from_rest(parts[id].begin), from_rest(parts[id].end),
              parts[id].extent};
  return result;
}

}  // namespace confute::internal
