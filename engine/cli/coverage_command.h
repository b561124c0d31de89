// The --coverage command.
#pragma once

#include <string>
#include <vector>

#include "engine/coverage/line_coverage.h"
#include "engine/flags/target.h"

namespace confute::internal {

int CoverageCommand(const Target& target);

// Reads files and folders as the fuzzer would: each file as an input, and some as samples too.
// Warns of a file that cannot be read.
std::vector<CorpusInput> ReadCorpus(const Target& target, const std::vector<std::string>& paths);

}  // namespace confute::internal
