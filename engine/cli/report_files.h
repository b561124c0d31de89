// Writes the files that hold a report: JSON, the page, SARIF and OpenPBTStats.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/flags/target.h"
#include "engine/report/property_report.h"

namespace confute::internal {

// Both throw Error. The first makes sure that the files that the flags name can be written.
void PrepareReportFiles(const Flags& flags);
void RefuseToOverwrite(const Flags& flags, const std::string& input);

// Each of these writes nothing unless its flag was given.
void SaveJson(const Flags& flags, std::span<const PropertyReport> reports);
void SaveSarif(const Flags& flags, std::span<const PropertyReport> reports);
void SavePbtStats(const Flags& flags, std::span<const PropertyReport> reports,
                  std::string_view origin);

// Also prints where the page is.
void SavePage(const Flags& flags, std::span<const PropertyReport> reports);

}  // namespace confute::internal
