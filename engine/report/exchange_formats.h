// Formats reports for other people's tools.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/report/property_report.h"

namespace confute::internal {

// SARIF 2.1.0, with one result for each bug.
std::string FormatSarif(std::span<const PropertyReport> reports);

// OpenPBTStats, with one line for each sampled case and each bug. `origin` says how the cases were
// made.
std::string FormatPbtStats(std::span<const PropertyReport> reports, std::string_view origin);

}  // namespace confute::internal
