// Turns addresses into functions, files and lines.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace confute::internal {

struct Frame {
  std::string function;  // Each of these is empty when unknown.
  std::string file;
  int line = 0;
  int column = 0;
  std::string module;
  uintptr_t offset = 0;   // The return address, relative to its module.
  uintptr_t address = 0;  // The return address in memory.

  // "parser.cc:12", or else the function, or else the module and offset.
  std::string Location() const;
  // The function, without its parameters, template arguments or return type.
  std::string Name() const;
};

// Whether a library of this file name belongs to the toolchain or to a test framework.
bool IsSystemModule(std::string_view name);

// The frames at one return address: more than one where calls were inlined. Results are cached.
const std::vector<Frame>& Symbolize(uintptr_t return_address);

// The global variable that holds an address, or nothing.
std::string VariableName(uintptr_t address);

}  // namespace confute::internal
