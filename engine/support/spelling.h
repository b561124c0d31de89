// Guesses what a mistyped name was meant to be.
#pragma once

#include <span>
#include <string_view>

namespace confute::internal {

// Returns the candidate that is at most a few typing errors away from `name`, or "".
std::string_view NearestName(std::string_view name, std::span<const std::string_view> candidates);

}  // namespace confute::internal
