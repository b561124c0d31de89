// The state that generators keep while one case runs.
#pragma once

#include <confute/internal/attributes.h>

#include <cstddef>
#include <cstdint>
#include <new>
#include <string_view>
#include <utility>

namespace confute::internal {

// Owns the memory behind generated views and C strings. Each block has its exact size, so that ASan
// sees a read past its end.
class ViewStorage {
 public:
  ViewStorage() = default;
  ViewStorage(const ViewStorage&) = delete;
  ViewStorage& operator=(const ViewStorage&) = delete;
  CONFUTE_INTERNAL_UNCOVERED_INLINE ~ViewStorage() {
    if (last_ != nullptr) Release();
  }

  // Moves `size` elements into a block, and returns its start.
  template <class T, class Iterator>
  CONFUTE_INTERNAL_UNCOVERED T* Store(Iterator next, size_t size) {
    Block& block = Allocate(size, sizeof(T), alignof(T), &Destroy<T>);
    T* const first = static_cast<T*>(block.first);
    for (; block.size < size; ++block.size, ++next) new (first + block.size) T(std::move(*next));
    return first;
  }

  // Copies the text up to its first NUL, and terminates it.
  char* StoreCString(std::string_view text);

 private:
  struct Block {
    Block* previous;
    void* memory;
    void* first;
    size_t size;
    size_t alignment;
    void (*destroy)(void* first, size_t size);
  };

  template <class T>
  CONFUTE_INTERNAL_UNCOVERED static void Destroy(void* first, size_t size) {
    for (size_t i = 0; i < size; ++i) static_cast<T*>(first)[i].~T();
  }

  Block& Allocate(size_t count, size_t element_size, size_t alignment,
                  void (*destroy)(void*, size_t));
  void Release();

  Block* last_ = nullptr;
};

class ResultPool;

struct CaseState {
  ViewStorage storage;
  // The name of the latest draw. It is set only while values are printed for a report.
  std::string_view draw_name;
  // The depth and remaining budget of the recursive value that is being drawn.
  uint32_t branch_depth = 0;
  uint32_t levels_allowed = 0;
  size_t branches_left = 0;
  // Set while a state machine's program is being drawn.
  ResultPool* pools = nullptr;
  // Whether the arguments are the whole case, so that the body must not draw.
  bool is_complete = false;
};

}  // namespace confute::internal
