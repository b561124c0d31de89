// Large buffers that cost nothing until touched, and that malloc hooks and leak checks never see.
#pragma once

#include <sys/mman.h>

#include <new>
#include <type_traits>

#include "engine/support/error.h"

namespace confute::internal {

enum class Sharing { kPrivate, kWithChildren };

// Holds one T, which starts as zero bytes but for its default member initializers.
template <class T>
class Mapping {
 public:
  explicit Mapping(Sharing sharing = Sharing::kPrivate) {
    static_assert(std::is_trivially_destructible_v<T>);
    const int visibility = sharing == Sharing::kPrivate ? MAP_PRIVATE : MAP_SHARED;
    void* memory = mmap(nullptr, sizeof(T), PROT_READ | PROT_WRITE,
                        visibility | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) throw SystemError("cannot reserve memory");
    object_ = new (memory) T;
  }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() { munmap(object_, sizeof(T)); }

  T& operator*() const { return *object_; }
  T* operator->() const { return object_; }

 private:
  T* object_;
};

}  // namespace confute::internal
