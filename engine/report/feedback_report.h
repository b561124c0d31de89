// Prints how often labels came up and commands ran. Each text is empty if there is nothing to say.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/observe/feedback.h"

namespace confute::internal {

// Never rounds up to 100.
double Percent(uint64_t part, uint64_t whole);
std::string FormatShare(uint64_t count, uint64_t cases, std::string_view name);

std::string FormatLabels(const Feedback& counts);
std::string FormatCommands(const Feedback& counts);
std::string FormatMachineWarnings(std::string_view property, const Feedback& counts);

}  // namespace confute::internal
