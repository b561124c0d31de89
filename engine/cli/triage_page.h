// Where the HTML page of a triage goes.
#pragma once

#include <string>

#include "engine/flags/target.h"
#include "engine/triage/triage.h"

namespace confute::internal {

// Whether an earlier triage wrote this file.
bool IsTriagePage(const std::string& path);

// Throws Error if --html cannot be written, or names an input.
void PreparePage(const Target& target, const Listing& inputs);

// Also says where it is.
void SavePage(const Target& target, const Triage& triage);

}  // namespace confute::internal
