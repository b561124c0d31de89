// Large buffers that cost nothing until touched, and that malloc hooks and leak checks never see.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <new>
#include <type_traits>

#include "engine/support/error.h"
#include "engine/support/files.h"

namespace confute::internal {

enum class Sharing {
  kPrivate,
  kWithChildren,
  kThroughFile,  // Also with any process that is handed the file.
};

inline void* MapMemory(size_t size, int flags, int file) {
  void* const memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, flags | MAP_NORESERVE, file, 0);
  if (memory == MAP_FAILED) throw SystemError("cannot reserve memory");
  return memory;
}

// Holds one T. Members without a default initializer start as zero bytes.
template <class T>
class Mapping {
 public:
  explicit Mapping(Sharing sharing = Sharing::kPrivate) {
    static_assert(std::is_trivially_destructible_v<T>);
    int flags = sharing == Sharing::kPrivate ? MAP_PRIVATE : MAP_SHARED;
    if (sharing == Sharing::kThroughFile) {
      file_ = MakeMemoryFile();
      if (ftruncate(file_.get(), sizeof(T)) != 0) throw SystemError("cannot reserve memory");
    } else {
      flags |= MAP_ANONYMOUS;
    }
    object_ = new (MapMemory(sizeof(T), flags, file_.get())) T;
  }
  // Maps the file of another process's Mapping.
  explicit Mapping(Descriptor file)
      : file_(std::move(file)),
        object_(static_cast<T*>(MapMemory(sizeof(T), MAP_SHARED, file_.get()))) {}
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() { munmap(object_, sizeof(T)); }

  T& operator*() const { return *object_; }
  T* operator->() const { return object_; }
  int file() const { return file_.get(); }

 private:
  Descriptor file_;
  T* object_;
};

// Maps the file of another process's Mapping. It is never unmapped.
template <class T>
T* MapSharedFile(int file) {
  return static_cast<T*>(MapMemory(sizeof(T), MAP_SHARED, file));
}

}  // namespace confute::internal
