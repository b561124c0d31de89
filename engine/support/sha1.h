// Computes SHA-1, so that files get the names that libFuzzer would give them.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace confute::internal {

std::string Sha1Hex(std::string_view bytes);

// The same, with no allocation.
std::array<char, 40> Sha1Digits(std::string_view bytes);

}  // namespace confute::internal
