// The functions by which code describes its own synchronization to ThreadSanitizer. They are weak,
// since some libraries define their own.

#include <cstddef>
#include <cstdint>

#include "engine/threads/interpose.h"
#include "engine/threads/suppressions.h"

namespace confute::internal {
namespace {

// The flags of <sanitizer/tsan_interface.h>.
constexpr unsigned kReadLock = 1 << 3;
constexpr unsigned kTryLockFailed = 1 << 5;

void NoteAcquire(const volatile void* object, bool is_shared = false) {
  if (const Step step{}) {
    ThreadScheduler& scheduler = ThreadScheduler::Get();
    scheduler.memory().Acquire(scheduler.running().id(), object, is_shared);
  }
}

void NoteRelease(const volatile void* object, bool is_shared = false) {
  if (const Step step{}) {
    ThreadScheduler& scheduler = ThreadScheduler::Get();
    scheduler.memory().Release(scheduler.running().id(), object, is_shared);
  }
}

}  // namespace
}  // namespace confute::internal

using namespace confute::internal;  // NOLINT(google-build-using-namespace)

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
#define CONFUTE_NOTE(name, ...) \
  [[gnu::weak]] void name() { __VA_ARGS__; }

// These get a file and a line first.
#define CONFUTE_ANNOTATE(name, ...)                                                       \
  [[gnu::weak]] void name(const char*, int, [[maybe_unused]] const volatile void* object, \
                          [[maybe_unused]] size_t number) {                               \
    __VA_ARGS__;                                                                          \
  }

extern "C" {

[[gnu::weak]] void __tsan_acquire(void* object) { NoteAcquire(object); }
[[gnu::weak]] void __tsan_release(void* object) { NoteRelease(object); }
CONFUTE_ANNOTATE(AnnotateHappensAfter, NoteAcquire(object))
CONFUTE_ANNOTATE(AnnotateHappensBefore, NoteRelease(object))
CONFUTE_ANNOTATE(AnnotateRWLockAcquired, NoteAcquire(object, /*is_shared=*/number == 0))
CONFUTE_ANNOTATE(AnnotateRWLockReleased, NoteRelease(object, /*is_shared=*/number == 0))
CONFUTE_ANNOTATE(AnnotateBenignRace, NoteBenignRace(reinterpret_cast<uintptr_t>(object), 1))
CONFUTE_ANNOTATE(AnnotateBenignRaceSized,
                 NoteBenignRace(reinterpret_cast<uintptr_t>(object), number))

// What a mutex does inside is not checked.
[[gnu::weak]] void __tsan_mutex_post_lock(void* mutex, unsigned flags, int /*recursion*/) {
  --own_thread.unchecked;
  if ((flags & kTryLockFailed) == 0) NoteAcquire(mutex, (flags & kReadLock) != 0);
}
[[gnu::weak]] int __tsan_mutex_pre_unlock(void* mutex, unsigned flags) {
  NoteRelease(mutex, (flags & kReadLock) != 0);
  ++own_thread.unchecked;
  return 0;
}
CONFUTE_NOTE(__tsan_mutex_pre_lock, ++own_thread.unchecked)
CONFUTE_NOTE(__tsan_mutex_post_unlock, --own_thread.unchecked)
CONFUTE_NOTE(__tsan_mutex_pre_signal, ++own_thread.unchecked)
CONFUTE_NOTE(__tsan_mutex_post_signal, --own_thread.unchecked)
CONFUTE_NOTE(__tsan_mutex_pre_divert, --own_thread.unchecked)
CONFUTE_NOTE(__tsan_mutex_post_divert, ++own_thread.unchecked)

CONFUTE_NOTE(__tsan_ignore_thread_begin, ++own_thread.unchecked)
CONFUTE_NOTE(__tsan_ignore_thread_end, --own_thread.unchecked)
CONFUTE_NOTE(AnnotateIgnoreReadsBegin, ++own_thread.unchecked)
CONFUTE_NOTE(AnnotateIgnoreReadsEnd, --own_thread.unchecked)
CONFUTE_NOTE(AnnotateIgnoreWritesBegin, ++own_thread.unchecked)
CONFUTE_NOTE(AnnotateIgnoreWritesEnd, --own_thread.unchecked)

// The fibers of one thread count as that thread, so they need no handles of their own.
[[gnu::weak]] void* __tsan_get_current_fiber() { return &own_thread; }
[[gnu::weak]] void* __tsan_create_fiber() { return &own_thread; }
[[gnu::weak]] void* __tsan_external_register_tag() { return &own_thread; }

// These only add to ThreadSanitizer's reports, or do nothing there either.
CONFUTE_NOTE(__tsan_destroy_fiber)
CONFUTE_NOTE(__tsan_switch_to_fiber)
CONFUTE_NOTE(__tsan_set_fiber_name)
CONFUTE_NOTE(__tsan_external_register_header)
CONFUTE_NOTE(__tsan_external_assign_tag)
CONFUTE_NOTE(__tsan_flush_memory)
CONFUTE_NOTE(__tsan_mutex_create)
CONFUTE_NOTE(__tsan_mutex_destroy)
CONFUTE_NOTE(__tsan_check_no_mutexes_held)
CONFUTE_NOTE(AnnotateRWLockCreate)
CONFUTE_NOTE(AnnotateRWLockCreateStatic)
CONFUTE_NOTE(AnnotateRWLockDestroy)
CONFUTE_NOTE(AnnotateThreadName)
CONFUTE_NOTE(AnnotateEnableRaceDetection)
CONFUTE_NOTE(AnnotateIgnoreSyncBegin)
CONFUTE_NOTE(AnnotateIgnoreSyncEnd)
CONFUTE_NOTE(AnnotateNewMemory)
CONFUTE_NOTE(AnnotateCondVarSignal)
CONFUTE_NOTE(AnnotateCondVarSignalAll)
CONFUTE_NOTE(AnnotateCondVarWait)
CONFUTE_NOTE(AnnotateMemoryIsInitialized)
CONFUTE_NOTE(AnnotateMemoryIsUninitialized)

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
