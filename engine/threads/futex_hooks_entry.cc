// Hooks futexes in a THREADS program. The standard library builds atomic waits, latches, barriers
// and futures on them, and Abseil its mutex.

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdarg>
#include <cstdint>
#include <cstdlib>

#include "engine/threads/interpose.h"

#ifdef _LIBCPP_VERSION
[[gnu::weak]] void AtomicWaitOfLibcxx() asm("_ZNSt3__120__libcpp_atomic_waitEPVKvi");
#endif

namespace confute::internal {
namespace {

// The arguments of futex(2).
struct FutexCall {
  const uint32_t* word;
  int operation;
  uint32_t value;
  long time_or_count;
  const uint32_t* second_word;
  uint32_t third_value;

  int command() const { return operation & FUTEX_CMD_MASK; }
  bool waits() const { return command() == FUTEX_WAIT || command() == FUTEX_WAIT_BITSET; }
};

long FailWith(int error) {
  errno = error;
  return -1;
}

// libc++ gives even an untimed wait two seconds, and then waits again. Letting those pass would
// hide a missing notification.
bool IsUntimedWaitOfLibcxx([[maybe_unused]] const timespec& length,
                           [[maybe_unused]] const void* place) {
#ifdef _LIBCPP_VERSION
  constexpr intptr_t kSizeOfSourceFile = 8192;
  return length.tv_sec == 2 && length.tv_nsec == 0 &&
         std::abs(reinterpret_cast<intptr_t>(place) -
                  reinterpret_cast<intptr_t>(&AtomicWaitOfLibcxx)) < kSizeOfSourceFile;
#else
  return false;
#endif
}

Awaited AwaitedBy(const FutexCall& call, const void* place) {
  const auto* time = reinterpret_cast<const timespec*>(call.time_or_count);
  if (call.command() == FUTEX_WAIT_BITSET) {
    const bool is_real_time = (call.operation & FUTEX_CLOCK_REALTIME) != 0;
    return Deadline::At(time, is_real_time ? CLOCK_REALTIME : CLOCK_MONOTONIC)
        .For(Resource::kFutex, call.word);
  }
  if (time == nullptr || IsUntimedWaitOfLibcxx(*time, place)) return {Resource::kFutex, call.word};
  return {Resource::kFutex, call.word, WaitMode::kTimed, virtual_clock.ElapsedAfter(*time)};
}

// Each call is a full fence, as it is in the kernel.
ThreadScheduler& EnterKernel() {
  ThreadScheduler& scheduler = ThreadScheduler::Get();
  scheduler.memory().Fence(scheduler.running().id(), std::memory_order_seq_cst);
  return scheduler;
}

long WaitOnFutex(const FutexCall& call, const void* place) {
  const Step step(Action::kWait, call.word, place);
  ThreadScheduler& scheduler = EnterKernel();
  const uint32_t value = __atomic_load_n(call.word, __ATOMIC_SEQ_CST);
  MemoryModel& model = scheduler.memory();
  model.Read(scheduler.running().id(), model.StoresOf(call.word, value).back(),
             std::memory_order_relaxed);
  if (value != call.value) return FailWith(EAGAIN);
  return scheduler.Wait(AwaitedBy(call, place)) ? 0 : FailWith(ETIMEDOUT);
}

bool HoldsForWakeOperation(uint32_t encoded, int32_t old) {
  const int32_t operand = static_cast<int32_t>(encoded << 20) >> 20;
  const bool results[] = {old == operand, old != operand, old<operand, old <= operand, old> operand,
                          old >= operand};
  static_assert(FUTEX_OP_CMP_EQ == 0 && FUTEX_OP_CMP_GE == std::size(results) - 1);
  const uint32_t comparison = (encoded >> 24) & 0xF;
  return comparison < std::size(results) && results[comparison];
}

// This is not a scheduling point, because whether libstdc++ calls it depends on a table keyed by
// address, which would break replay. The store just before it is a point anyway.
//
// Where a call would leave some waiters asleep or move them, they wake too, as futex(2) allows.
size_t WakeOnFutex(const FutexCall& call) {
  const Step step;
  ThreadScheduler& scheduler = EnterKernel();
  const auto count = static_cast<uint32_t>(call.time_or_count);
  switch (call.command()) {
    case FUTEX_WAKE:
      return scheduler.Wake(call.word, call.value);
    case FUTEX_WAKE_BITSET:
      return scheduler.Wake(call.word,
                            call.third_value == FUTEX_BITSET_MATCH_ANY ? call.value : SIZE_MAX);
    case FUTEX_CMP_REQUEUE:
      if (*call.word != call.third_value) return 0;
      [[fallthrough]];
    case FUTEX_REQUEUE:
      return scheduler.Wake(call.word, size_t{call.value} + count);
    case FUTEX_WAKE_OP: {
      const bool holds =
          HoldsForWakeOperation(call.third_value, static_cast<int32_t>(*call.second_word));
      return scheduler.Wake(call.word, call.value) +
             scheduler.Wake(call.second_word, holds ? count : 0);
    }
    default:
      return 0;
  }
}

}  // namespace
}  // namespace confute::internal

using namespace confute::internal;  // NOLINT(google-build-using-namespace)

// NOLINTNEXTLINE(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
extern "C" long syscall(long number, ...) noexcept {
  // As the C library does, this takes six arguments however many were given.
  long words[6];
  va_list arguments;
  va_start(arguments, number);
  for (long& word : words) word = va_arg(arguments, long);
  va_end(arguments);
  const auto original = [&] {
    return CONFUTE_ORIGINAL(syscall)(number, words[0], words[1], words[2], words[3], words[4],
                                     words[5]);
  };
  if (number != SYS_futex) return original();

  const FutexCall call = {reinterpret_cast<const uint32_t*>(words[0]),
                          static_cast<int>(words[1]),
                          static_cast<uint32_t>(words[2]),
                          words[3],
                          reinterpret_cast<const uint32_t*>(words[4]),
                          static_cast<uint32_t>(words[5])};
  if (!call.waits()) {
    const auto woken = static_cast<long>(IsScheduled() ? WakeOnFutex(call) : 0);
    const long result = original();
    return result < 0 ? result : result + woken;
  }
  if (IsOrGetsScheduled()) return WaitOnFutex(call, CONFUTE_PLACE);
  FreeThread* const thread = own_thread.free_thread;
  if (thread == nullptr) return original();
  thread->SetWait(nullptr, call.word);
  const long result = original();
  thread->SetWait(nullptr, nullptr);
  return result;
}
