#include "engine/threads/livelock_detector.h"

#include <unwind.h>

#include <optional>
#include <utility>

#include "engine/support/attributes.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

// The DWARF numbers of the registers that survive a call.
#if defined(__x86_64__)
constexpr int kKeptRegisters[] = {3, 6, 12, 13, 14, 15};
#elif defined(__aarch64__)
constexpr int kKeptRegisters[] = {19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29};
#else
constexpr int kKeptRegisters[] = {3, 5, 6, 7};  // i386
#endif

CONFUTE_UNCHECKED uint64_t HashStack(uintptr_t begin, uintptr_t end, uint64_t hash) {
  for (uintptr_t at = begin; at < end; at += sizeof(uintptr_t))
    hash = (hash ^ (hash >> 29) ^ *reinterpret_cast<const uintptr_t*>(at)) * kGoldenRatio;
  return hash;
}

// Hashes the registers and the stack of the code at `place`. Our own frames are left out, since
// they hold counts.
std::optional<uint64_t> HashOfState(const void* place, const OwnMemory& memory) {
  struct Search {
    uintptr_t place;
    uintptr_t stack_pointer = 0;
    uint64_t hash = 0;
  } search = {reinterpret_cast<uintptr_t>(place)};
  _Unwind_Backtrace(
      [](_Unwind_Context* context, void* argument) {
        auto& [wanted, stack_pointer, hash] = *static_cast<Search*>(argument);
        if (_Unwind_GetIP(context) != wanted) return _URC_NO_REASON;
        hash = wanted;
        for (const int number : kKeptRegisters)
          hash = Combine(hash, _Unwind_GetGR(context, number));
        stack_pointer = _Unwind_GetCFA(context);
        return _URC_END_OF_STACK;
      },
      &search);
  // A fiber runs on a stack of its own.
  if (!memory.IsOnStack(search.stack_pointer)) return std::nullopt;
  return HashStack(search.stack_pointer, memory.stack_top(), search.hash);
}

}  // namespace

void LivelockDetector::NoteSpin(const ScheduledThread& thread, const void* place) {
  if (polls_ < kLeastPolls / 2) return;
  if (std::exchange(stretch_of_states_, stretch_) != stretch_) {
    states_.clear();
    looping_.clear();
  }
  const std::optional<uint64_t> state = HashOfState(place, thread.memory);
  if (state && !states_.insert(*state).second) {
    looping_.insert(thread.id());
  } else {
    looping_.erase(thread.id());
  }
}

}  // namespace confute::internal
