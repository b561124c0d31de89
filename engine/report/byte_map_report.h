// Shows a ByteMap under its text, or under a hex dump.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/explain/byte_map.h"

namespace confute::internal {

// The name of a role in JSON.
std::string_view NameOf(ByteRole role);

// Returns lines with no indentation and no line ends. `checksums_in` names its outside checksums.
std::vector<std::string> FormatByteMap(const ByteMap& map,
                                       std::span<const std::string> checksums_in);

}  // namespace confute::internal
