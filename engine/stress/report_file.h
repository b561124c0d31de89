// The file of --json, which must be neither a user's file nor the report of an earlier run.
#pragma once

#include <string>

namespace confute::internal {

// Makes its folder, and empties a report that is there. Throws Error if anything else is.
void PrepareReportFile(const std::string& path);

}  // namespace confute::internal
