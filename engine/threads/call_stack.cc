#include "engine/threads/call_stack.h"

#include <algorithm>

namespace confute::internal {

StackId StackTable::Extend(StackId callers, const void* place) {
  const auto [entry, is_new] = ids_.try_emplace({callers, place}, steps_.size());
  if (is_new) steps_.push_back(entry->first);
  return entry->second;
}

StackId StackTable::Number(CallStack& calls, const void* place) {
  if (std::exchange(calls.generation_, generation_) != generation_) calls.numbered_ = 0;
  const uint32_t depth = std::min(calls.depth_, CallStack::kCapacity);
  StackId id = calls.numbered_ == 0 ? 0 : calls.frames_[calls.numbered_ - 1].id;
  for (uint32_t i = calls.numbered_; i < depth; ++i)
    id = calls.frames_[i].id = Extend(id, calls.frames_[i].return_address);
  calls.numbered_ = depth;
  return Extend(id, place);
}

RawStack StackTable::Read(StackId id) const {
  RawStack stack;
  for (; id != 0; id = steps_[id].first) stack.Push(reinterpret_cast<uintptr_t>(steps_[id].second));
  return stack;
}

bool StackTable::Trim() {
  constexpr size_t kMaxKeptSteps = size_t{1} << 18;
  if (steps_.size() <= kMaxKeptSteps) return false;
  steps_.resize(1);
  ids_.clear();
  ++generation_;
  return true;
}

}  // namespace confute::internal
