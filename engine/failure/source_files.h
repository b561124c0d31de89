// Reads the source files that this program was built from.
#pragma once

#include <string>
#include <vector>

namespace confute::internal {

// Returns no lines if the file is missing, or is newer than the program and so may differ.
std::vector<std::string> ReadSource(const std::string& file);

}  // namespace confute::internal
