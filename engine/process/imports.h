// Reads and changes what the loaded shared libraries import.
#pragma once

#include <span>
#include <string_view>

namespace confute::internal {

struct ImportRedirection {
  std::string_view name;
  void* target;
};

// Sends the libraries' calls of these functions to their targets. It is quick unless a library has
// been loaded since the last call.
void RedirectImports(std::span<const ImportRedirection> redirections);

bool IsImportedByLibrary(std::string_view function);

}  // namespace confute::internal
