// Formats a campaign's totals, for its status and for its end.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/campaign/totals.h"

namespace confute::internal {

// "1,234,567"
std::string WithCommas(uint64_t number);
// "4.2 s", "3 min 20 s" or "2 h 5 min".
std::string FormatDuration(Duration time);

// "1 min 5 s, 1,200 runs (18/s), 3% rejected". The rate is the mean, unless one is given.
std::string FormatWork(const Totals& totals, std::optional<uint64_t> rate = std::nullopt);
// "120 edges, 31 inputs in the corpus, last new edge 4.2 s ago", or "" if the edges are unknown.
std::string FormatReach(const Totals& totals);

// One line, with both.
std::string FormatTotals(std::string_view property, const Totals& totals);

}  // namespace confute::internal
