// A triage for people at a terminal.
#pragma once

#include <string>
#include <string_view>

#include "engine/triage/triage.h"

namespace confute::internal {

// How many inputs and bugs there are of each kind.
std::string FormatTriageTotals(const Triage& triage);

// Each bug in full, the inputs that belong to none, and last a table of the bugs.
std::string FormatTriage(const Property& property, const Triage& triage, std::string_view command);

}  // namespace confute::internal
