#pragma once

#include <cxxabi.h>

#include <cstdlib>
#include <string>
#include <string_view>

namespace confute::internal {

// The name of a symbol as the source has it.
inline std::string Demangle(const char* symbol) {
  // Without the prefix, a C name such as `i` would be taken for a type.
  if (!std::string_view(symbol).starts_with("_Z")) return symbol;
  char* const demangled = abi::__cxa_demangle(symbol, nullptr, nullptr, nullptr);
  std::string name = demangled != nullptr ? demangled : symbol;
  std::free(demangled);
  return name;
}

}  // namespace confute::internal
