// From an input to labelled text.
#pragma once

#include <string>
#include <string_view>

#include "engine/run/forked_runner.h"

namespace confute::internal {

// `run` must describe values. Throws Error if the case is over a limit.
std::string ExportInput(ForkedRunner& runner, std::string_view input, const RunOptions& run);

}  // namespace confute::internal
