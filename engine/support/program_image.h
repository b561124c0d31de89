// Where this program's own file lies in memory, without its libraries.
#pragma once

#include <link.h>

#include <cstdint>
#include <span>

namespace confute::internal {

struct ProgramImage {
  uintptr_t bias = 0;  // What to add to an address in the file to get the one in memory.
  std::span<const ElfW(Phdr)> segments;
};

inline ProgramImage FindProgramImage() {
  ProgramImage image;
  // The program comes before its libraries.
  dl_iterate_phdr(
      [](dl_phdr_info* file, size_t /*size*/, void* result) {
        *static_cast<ProgramImage*>(result) = {file->dlpi_addr,
                                               {file->dlpi_phdr, file->dlpi_phnum}};
        return 1;
      },
      &image);
  return image;
}

}  // namespace confute::internal
