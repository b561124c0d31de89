// Recognizes a thread's private memory: the frames of its calls, and its thread-local variables.
#pragma once

#include <link.h>

#include <cstdint>
#include <span>

namespace confute::internal {

class OwnMemory {
 public:
  OwnMemory() = default;
  // Covers the calling thread's stack below `frame`.
  explicit OwnMemory(const void* frame) : stack_top_(reinterpret_cast<uintptr_t>(frame)) {
    thread_local const std::span<const char> locals = FindThreadLocals();
    locals_ = reinterpret_cast<uintptr_t>(locals.data());
    locals_size_ = locals.size();
  }

  // Must be called on the thread that made this object.
  bool Contains(const volatile void* object) const {
    const auto address = reinterpret_cast<uintptr_t>(object);
    const auto stack_pointer = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
    return (stack_pointer <= address && address < stack_top_) || address - locals_ < locals_size_;
  }

  uintptr_t stack_top() const { return stack_top_; }
  // Whether it lies among the frames of the calling thread.
  bool IsOnStack(uintptr_t address) const {
    constexpr uintptr_t kLargestStack = uintptr_t{64} << 20;
    return address <= stack_top_ && stack_top_ - address < kLargestStack;
  }

 private:
  // Looks only at the main program, which is listed first and holds all instrumented code.
  static std::span<const char> FindThreadLocals() {
    std::span<const char> locals;
    dl_iterate_phdr(
        [](dl_phdr_info* program, size_t /*size*/, void* out) {
          for (const auto& segment : std::span(program->dlpi_phdr, program->dlpi_phnum)) {
            if (segment.p_type != PT_TLS) continue;
            *static_cast<std::span<const char>*>(out) = {
                static_cast<const char*>(program->dlpi_tls_data), segment.p_memsz};
          }
          return 1;
        },
        &locals);
    return locals;
  }

  uintptr_t stack_top_ = 0;
  uintptr_t locals_ = 0;
  uintptr_t locals_size_ = 0;
};

}  // namespace confute::internal
