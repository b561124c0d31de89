#include "engine/mutate/case_cache.h"

#include <algorithm>
#include <cstring>

namespace confute::internal {

CaseCache::Position CaseCache::Add(uint64_t hash, CaseView view) {
  const size_t text_bytes = view.text.size() + view.schedule.size();
  const size_t bytes = (sizeof(Header) + view.nodes.size_bytes() + text_bytes + 7) / 8 * 8;
  if (bytes > kLargeRingBytes) return kNowhere;
  const bool is_large = bytes > kRingBytes / 8;
  const size_t ring_bytes = is_large ? kLargeRingBytes : kRingBytes;
  Position& head = is_large ? large_head_ : head_;
  if (head % ring_bytes + bytes > ring_bytes) head += ring_bytes - head % ring_bytes;
  const Position position = head;
  head += bytes;

  char* const start = rings_ + OffsetOf(position);
  const Header header = {view.size(), 0, static_cast<uint32_t>(view.text.size()),
                         static_cast<uint32_t>(view.schedule.size()), 0};
  std::memcpy(start, &header, sizeof(header));
  Node* const nodes_end = std::copy(view.nodes.begin(), view.nodes.end(),
                                    reinterpret_cast<Node*>(start + sizeof(header)));
  std::copy(view.schedule.begin(), view.schedule.end(),
            std::copy(view.text.begin(), view.text.end(), reinterpret_cast<char*>(nodes_end)));

  Slot* oldest = &slots_[hash % kSlots];
  for (size_t probe = 0; probe < kProbes && oldest->hash != hash; ++probe) {
    Slot& slot = slots_[(hash + probe) % kSlots];
    if (slot.hash == hash || slot.position < oldest->position) oldest = &slot;
  }
  *oldest = {hash, position};
  return position;
}

CaseCache::Position CaseCache::Find(uint64_t hash) const {
  for (size_t probe = 0; probe < kProbes; ++probe) {
    const Slot& slot = slots_[(hash + probe) % kSlots];
    if (slot.hash == hash && IsLive(slot.position)) return slot.position;
  }
  return kNowhere;
}

CaseCache::Position CaseCache::KeepAlive(Position position) {
  if (position >= kFirstLarge) return position;
  // At this age, the copy cannot overwrite the original.
  const uint64_t age = head_ - position;
  const std::optional<CaseView> view = At(position);
  return view && age > kRingBytes / 4 && age < kRingBytes * 3 / 4 ? Add(/*hash=*/0, *view)
                                                                  : position;
}

bool CaseCache::Has(Position position, Flag flag) const {
  return IsLive(position) && (HeaderAt(position).flags & flag) != 0;
}

void CaseCache::Mark(Position position, Flag flag) {
  if (IsLive(position)) HeaderAt(position).flags |= flag;
}

void CaseCache::RaiseCost(Position position, uint64_t cost) {
  if (!IsLive(position)) return;
  uint32_t& known = HeaderAt(position).cost;
  known = static_cast<uint32_t>(std::clamp<uint64_t>(cost, known, UINT32_MAX));
}

std::optional<CaseView> CaseCache::At(Position position) const {
  if (!IsLive(position)) return std::nullopt;
  const Header& header = HeaderAt(position);
  const auto* nodes = reinterpret_cast<const Node*>(&header + 1);
  const auto* text = reinterpret_cast<const char*>(nodes + header.node_count);
  return CaseView{{nodes, header.node_count},
                  {text, header.text_size},
                  {text + header.text_size, header.schedule_size}};
}

}  // namespace confute::internal
