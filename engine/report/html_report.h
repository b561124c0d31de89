// Formats a triage or a campaign as one web page.
#pragma once

#include <span>
#include <string>

#include "engine/report/property_report.h"

namespace confute::internal {

// `reports` is not empty.
std::string FormatHtml(std::span<const PropertyReport> reports);

}  // namespace confute::internal
