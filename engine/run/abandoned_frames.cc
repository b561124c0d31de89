#include "engine/run/abandoned_frames.h"

#include <cstdint>

#include "engine/failure/sanitizers.h"
#include "engine/support/attributes.h"

namespace confute::internal {
namespace {

// A frame that is further away is on another stack, as with a fiber.
constexpr uintptr_t kMaxAbandonedBytes = uintptr_t{8} << 20;

CONFUTE_UNCHECKED void IgnorePointersIn(const void* begin, const void* end, void* fake_stack) {
  const auto find_fake_frame = Indirect(__asan_addr_is_in_fake_stack);
  for (const auto* word = static_cast<void* const*>(begin); word < end; ++word) {
    __lsan_ignore_object(*word);
    // To find uses after return, ASan moves local variables off the stack.
    void* first = nullptr;
    void* last = nullptr;
    if (fake_stack != nullptr && find_fake_frame(fake_stack, *word, &first, &last) != nullptr)
      IgnorePointersIn(first, last, nullptr);
  }
}

[[gnu::noinline]] void IgnoreCallersPointers(const void* outer_frame) {
  const void* const here = __builtin_frame_address(0);
  const auto get_fake_stack = Indirect(__asan_get_current_fake_stack);
  if (reinterpret_cast<uintptr_t>(outer_frame) - reinterpret_cast<uintptr_t>(here) <
      kMaxAbandonedBytes) {
    IgnorePointersIn(here, outer_frame, get_fake_stack == nullptr ? nullptr : get_fake_stack());
  }
}

}  // namespace

[[gnu::noinline]] void IgnoreLeaksUpTo(const void* outer_frame) {
  if (__lsan_ignore_object == nullptr) return;
  __builtin_unwind_init();  // Puts the callers' registers on the stack.
  IgnoreCallersPointers(outer_frame);
  asm volatile("" ::: "memory");  // A tail call would take them off again.
}

}  // namespace confute::internal
