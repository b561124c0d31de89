// Call stacks: captured cheaply as addresses, and turned into names only when needed.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/failure/symbolizer.h"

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

// The function that calls a property. Frames beyond it are the same for every bug.
inline constexpr std::string_view kOutermostFunction = "confute::internal::Execute(";

// Whether a file belongs to the toolchain or to Confute.
bool IsSystemFile(std::string_view path);
bool IsUserFrame(const Frame& frame);

// The frames of the property and of what it called.
std::vector<Frame> UserFrames(const RawStack& stack);

// The same, or the standard library's if there are none, as when it runs a thread by itself.
std::vector<Frame> UserOrLibraryFrames(const RawStack& stack);

}  // namespace confute::internal
