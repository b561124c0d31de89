// A feed as a test: its packets, and the transitions that a correct handler makes on them.
#pragma once

#include <nlohmann/json.hpp>

#include "feed.h"

namespace market {

using Json = nlohmann::ordered_json;

// {"input": {"packets": [...]}, "output": {"InternalTransitions": [...]}}
Json TestOf(const Feed& feed);

}  // namespace market
