// The memory that is one thread's own: the frames of its calls, and its thread-local variables.
#pragma once

#include <cstdint>

namespace confute::internal {

class OwnMemory {
 public:
  OwnMemory() = default;
  // For the calling thread, and the frames below `frame`.
  explicit OwnMemory(const void* frame);

  // Only the thread itself may ask.
  bool Contains(const volatile void* object) const {
    const auto address = reinterpret_cast<uintptr_t>(object);
    const auto stack_pointer = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
    return (stack_pointer <= address && address < stack_top_) || address - locals_ < locals_size_;
  }

 private:
  uintptr_t stack_top_ = 0;
  uintptr_t locals_ = 0;
  uintptr_t locals_size_ = 0;
};

}  // namespace confute::internal
