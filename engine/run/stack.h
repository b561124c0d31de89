// Call stacks: captured cheaply as addresses, and turned into names only when needed.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace confute::internal {

// Return addresses, innermost first.
struct RawStack {
  static constexpr uint32_t kCapacity = 96;
  uint32_t size = 0;
  uintptr_t addresses[kCapacity];

  // Safe in a signal handler, where it starts from the interrupted instruction.
  void Capture();
  void Push(uintptr_t address) {
    if (size < kCapacity) addresses[size++] = address;
  }
};

struct Frame {
  std::string function;  // Each of these is empty when unknown.
  std::string file;
  int line = 0;
  std::string module;
  uintptr_t offset = 0;

  // "parser.cc:12", or else the function, or else the module and offset.
  std::string Location() const;
  // The function, without its parameters, template arguments or return type.
  std::string Name() const;
};

// The frames at one return address: more than one where calls were inlined. Results are cached.
const std::vector<Frame>& Symbolize(uintptr_t return_address);

// Whether a file belongs to the toolchain or to Confute.
bool IsSystemFile(std::string_view path);
bool IsUserFrame(const Frame& frame);

// The frames of the property and of what it called.
std::vector<Frame> UserFrames(const RawStack& stack);

}  // namespace confute::internal
