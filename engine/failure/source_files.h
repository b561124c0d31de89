// Reads the source files that this program was built from.
#pragma once

#include <string>
#include <vector>

namespace confute::internal {

// False for anything but a regular file.
bool IsOlderThanProgram(const std::string& path);

// Returns no lines if the file is missing, or is newer than the program and so may differ.
std::vector<std::string> ReadSource(const std::string& file);

}  // namespace confute::internal
