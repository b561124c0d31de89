// Numbers the values that one choice allows, simple ones first, so that each can be visited once.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/choice/node.h"

namespace confute::internal {

// Some places are empty. Whole numbers and flags are listed by rank. Floats start with round and
// extreme values, and the rest are spread over the range, since their ranks are too sparse to walk.
std::optional<uint64_t> ValueAtPlace(const Node& node, uint64_t place);

// The first place, from this one on, that holds a value.
std::optional<uint64_t> FirstPlaceFrom(const Node& node, uint64_t place);

}  // namespace confute::internal
