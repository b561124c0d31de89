// Guesses what a mistyped name was meant to be.
#pragma once

#include <span>
#include <string_view>

namespace confute::internal {

// The candidate that is a slip or two away from `name`, or an empty one.
std::string_view NearestName(std::string_view name, std::span<const std::string_view> candidates);

}  // namespace confute::internal
