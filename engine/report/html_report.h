// Formats a triage as one web page, which loads nothing and runs no script.
#pragma once

#include <string>
#include <string_view>

#include "engine/triage/triage.h"

namespace confute::internal {

// Every page starts with this, so that it can be told from a user's file.
inline constexpr std::string_view kPageStart = "<!DOCTYPE html>\n<!-- A triage by Confute. -->\n";

// `command` runs the property when a file is added to it.
std::string FormatHtml(const Property& property, const Triage& triage, std::string_view command);

}  // namespace confute::internal
