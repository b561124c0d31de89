// Converts an input to labelled text.
#pragma once

#include <string>
#include <string_view>

#include "engine/corpus/labelled_case.h"
#include "engine/run/runner.h"

namespace confute::internal {

// `run` must describe values. Throws Error if the case is over a limit.
std::string ExportInput(Runner& runner, std::string_view input, const RunOptions& run);

// Writes the case on one line, with the result of each value that its draws do not spell out.
std::string ExportInline(const LabelledCase& drawn);

// Starts the comment at the head of a case that was rejected when it was exported.
inline constexpr std::string_view kRejectedHeading = "a rejected case";

}  // namespace confute::internal
