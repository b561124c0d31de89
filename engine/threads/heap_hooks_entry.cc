// Shows the race detector which memory a THREADS program gives back. The hooks are weak, since the
// program may have an allocator of its own.

#include <malloc.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "engine/threads/interpose.h"

namespace confute::internal {
namespace {

void FreeForReal(void* block) {
  static constinit void* original = nullptr;
  static constinit thread_local bool is_looking = false;
  if (original == nullptr) [[unlikely]] {
    if (is_looking) return;  // dlsym frees the text of its last error.
    is_looking = true;
    FindOriginal(original, "free", /*is_versioned=*/false);
    is_looking = false;
  }
  reinterpret_cast<void (*)(void*)>(original)(block);
}

void Free(void* block, const void* place) {
  const Step step;
  RaceDetector* const races = step && block != nullptr ? ThreadScheduler::Get().races() : nullptr;
  if (races == nullptr) return FreeForReal(block);
  // A library that we cannot see into may have ordered the free by counting references.
  const bool may_race = IsInProgram(place) && own_thread.unchecked <= 0;
  races->Free(ThreadScheduler::Get().running().id(), block, place, may_race);
}

}  // namespace
}  // namespace confute::internal

using namespace confute::internal;  // NOLINT(google-build-using-namespace)

// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
extern "C" {

[[gnu::weak]] void free(void* block) noexcept { Free(block, CONFUTE_PLACE); }

// A block that grows always moves, so that a stale pointer to it shows.
[[gnu::weak]] void* realloc(void* block, size_t size) noexcept {
  if (!IsScheduled() || block == nullptr) {
    static constinit void* original = nullptr;
    return reinterpret_cast<decltype(&realloc)>(
        FindOriginal(original, "realloc", /*is_versioned=*/false))(block, size);
  }
  const size_t old_size = malloc_usable_size(block);
  if (size != 0 && size <= old_size) return block;
  // The spare room keeps a block that grows in small steps from being copied each time.
  void* const moved = size == 0 ? nullptr : std::malloc(std::max(size, old_size + old_size / 8));
  if (size != 0 && moved == nullptr) return nullptr;
  if (moved != nullptr) std::memcpy(moved, block, old_size);
  Free(block, CONFUTE_PLACE);
  return moved;
}

[[gnu::weak]] int munmap(void* address, size_t size) noexcept {
  const Step step;
  if (RaceDetector* const races = step ? ThreadScheduler::Get().races() : nullptr) {
    const auto begin = reinterpret_cast<uintptr_t>(address);
    races->Forget(begin, begin + size);
  }
  return CONFUTE_ORIGINAL(munmap)(address, size);
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
