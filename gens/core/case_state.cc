#include <confute/internal/case_state.h>

#include <string>

namespace confute::internal {

ViewStorage::Block& ViewStorage::Allocate(size_t count, size_t element_size, size_t alignment,
                                          void (*destroy)(void*, size_t)) {
  // ASan lets the first byte of an empty block be read, so an empty view starts at the end of one.
  const size_t bytes = (count == 0 ? 1 : count) * element_size;
  char* const memory = static_cast<char*>(operator new(bytes, std::align_val_t(alignment)));
  last_ = new Block{last_, memory, count == 0 ? memory + bytes : memory, 0, alignment, destroy};
  return *last_;
}

char* ViewStorage::StoreCString(std::string_view text) {
  const std::string terminated(text.substr(0, text.find('\0')));
  return Store<char>(terminated.c_str(), terminated.size() + 1);
}

void ViewStorage::Release() {
  while (Block* const block = last_) {
    last_ = block->previous;
    block->destroy(block->first, block->size);
    operator delete(block->memory, std::align_val_t(block->alignment));
    delete block;
  }
}

}  // namespace confute::internal
