// Starts Confute in a fuzzer: runs a command and exits, or prepares the process for libFuzzer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "engine/features/adopted/harness.h"
#include "engine/fuzz/fuzz_session.h"

namespace confute::internal {

// Takes Confute's flags out of the arguments. The session lives as long as the process. If a
// harness is given, it becomes the property.
FuzzSession& StartPlugin(int& argc, char**& argv, const Harness* harness = nullptr);

// These convert the bytes that an engine passes to the views that a session takes.
inline std::string_view AsText(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}
inline std::span<char> AsBuffer(uint8_t* data, size_t size) {
  return {reinterpret_cast<char*>(data), size};
}

}  // namespace confute::internal
