// Describes what keeps a fuzzer from the code that it has not reached.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/coverage/analysis.h"

namespace confute::internal {

// The JSON report has the others too, and a page has them folded.
inline constexpr size_t kBlockersPrinted = 10;

std::string NameOf(const ValueOfCase& value);

// "12 inputs reach 30 of 40 lines (75%), leaving out installed libraries."
std::string FormatLineTotals(const LineCoverage& coverage);

// Says what a list of blockers holds.
inline constexpr std::string_view kBlockersMeaning =
    "branches that these inputs reach, but never take one way";

// For each blocker, its line of source, or "" if that cannot be read.
std::vector<std::string> SourceOfBlockers(const std::vector<Blocker>& blockers);
// "212 lines behind it, as in Parse and Skip"
std::string DescribeWhatIsBehind(const Blocker& blocker);
// "closest comparison: 3 with 7, fed by size", or "".
std::string DescribeClosest(const Blocker& blocker);

// One sentence for each way in which a generator or an assumption is in the way.
std::vector<std::string> DescribeObstacles(const CoverageAnalysis& analysis);

std::string FormatBlockers(const CoverageAnalysis& analysis);

}  // namespace confute::internal
