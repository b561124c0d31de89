// Reads a sanitizer's options, as in ASAN_OPTIONS.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace confute::internal {

// Returns the value that the last `name=` gives.
std::optional<std::string> SanitizerOption(std::string_view options, std::string_view name);

}  // namespace confute::internal
