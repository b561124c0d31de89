// The --coverage command.
#pragma once

#include <string>
#include <vector>

#include "engine/coverage/line_coverage.h"
#include "engine/flags/target.h"

namespace confute::internal {

int CoverageCommand(const Target& target);

// Reads files and folders, and warns of a file that cannot be read.
std::vector<CorpusInput> ReadCorpus(const std::vector<std::string>& paths);

}  // namespace confute::internal
