#include "engine/threads/own_memory.h"

#include <link.h>

#include <span>

namespace confute::internal {
namespace {

// Those of the program itself, which is listed first. All instrumented code is linked into it.
std::span<const char> FindThreadLocals() {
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

}  // namespace

OwnMemory::OwnMemory(const void* frame) : stack_top_(reinterpret_cast<uintptr_t>(frame)) {
  thread_local const std::span<const char> locals = FindThreadLocals();
  locals_ = reinterpret_cast<uintptr_t>(locals.data());
  locals_size_ = locals.size();
}

}  // namespace confute::internal
