// The bytes that a fuzzing engine hands to an entry point, as the views that a session takes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace confute::internal {

inline std::string_view AsText(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

inline std::span<char> AsBuffer(uint8_t* data, size_t size) {
  return {reinterpret_cast<char*>(data), size};
}

}  // namespace confute::internal
