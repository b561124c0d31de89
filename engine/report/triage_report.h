// Formats the text report of a triage.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/report/text_report.h"
#include "engine/triage/triage.h"

namespace confute::internal {

// Says how many inputs and bugs there are of each kind.
std::string FormatTriageTotals(const Triage& triage);

// Lists the passing, flaky and unreadable files. `shorten` makes one line of a failure's message.
std::vector<Section> OtherInputSections(const Triage& triage,
                                        std::string (*shorten)(std::string_view));

// Prints each bug in full, then the inputs that belong to no bug, and last a table of the bugs.
std::string FormatTriage(const Property& property, const Triage& triage, std::string_view command);

}  // namespace confute::internal
