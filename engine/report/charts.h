// Draws the charts of a campaign's page.
#pragma once

#include <string>
#include <vector>

#include "engine/campaign/totals.h"
#include "engine/coverage/case_survey.h"

namespace confute::internal {

// Each returns HTML, or "" if there is nothing to draw.
std::string CoveragePlot(const Totals& totals);
std::string DistributionCharts(const std::vector<SurveyedCase>& cases);

}  // namespace confute::internal
