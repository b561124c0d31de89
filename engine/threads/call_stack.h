// A race is noticed at its second access, and the report needs the stack of the first. So the hooks
// follow each thread's calls, and an access keeps a number that stands for its stack.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/failure/stack.h"

namespace confute::internal {

using StackId = uint32_t;

class CallStack {
 public:
  [[gnu::always_inline]] void Enter(const void* return_address) {
    if (depth_ < kCapacity) frames_[depth_].return_address = return_address;
    ++depth_;
  }
  [[gnu::always_inline]] void Leave() {
    if (depth_ > 0) --depth_;
    if (numbered_ > depth_) numbered_ = depth_;
  }
  void Clear() { depth_ = numbered_ = 0; }

 private:
  friend class StackTable;

  static constexpr uint32_t kCapacity = 128;

  struct Call {
    const void* return_address;
    StackId id;
  };

  uint32_t depth_ = 0;
  uint32_t numbered_ = 0;  // The outermost frames whose ids are known.
  uint32_t generation_ = 0;
  Call frames_[kCapacity] = {};
};

// A tree of the stacks that have been seen.
class StackTable {
 public:
  // Numbers the stack of the code at `place`, which the innermost of `calls` has reached.
  StackId Number(CallStack& calls, const void* place);
  RawStack Read(StackId id) const;

  // Forgets all ids if there are many, and returns whether it did.
  bool Trim();

 private:
  using Step = std::pair<StackId, const void*>;

  StackId Extend(StackId callers, const void* place);

  std::vector<Step> steps_{1};
  absl::flat_hash_map<Step, StackId> ids_;
  uint32_t generation_ = 0;
};

}  // namespace confute::internal
