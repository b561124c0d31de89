// Formats coverage by line, as a page and for lcov.
#pragma once

#include <string>
#include <string_view>

#include "engine/coverage/analysis.h"

namespace confute::internal {

// Every lcov file starts with this, so that it can be told from another tool's.
inline constexpr std::string_view kLcovStart = "TN:confute\n";

// The count of a line or function that was reached is always 1.
std::string FormatLcov(const ProgramMap& map, const LineCoverage& coverage);

std::string FormatCoverageHtml(std::string_view property, const ProgramMap& map,
                               const CoverageAnalysis& analysis);

}  // namespace confute::internal
