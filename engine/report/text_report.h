// Reports for people.
#pragma once

#include <confute/internal/property.h>

#include <span>
#include <string>
#include <string_view>

#include "engine/diagnose/bug.h"
#include "engine/report/values.h"

namespace confute::internal {

// "Divides failed: division by zero at divides.cc:4", and any details on lines of their own.
std::string FormatHeadline(std::string_view property, const Failure& failure);

// The values as a call of the property, with their notes as comments.
std::string FormatCall(std::string_view property, std::span<const NotedValue> values);

// How far the shrunk case and its notes can be trusted, a sentence to a line; or nothing.
std::string FormatCaveats(const Bug& bug);

// A CONFUTE_REGRESSION_CASE. Empty for a case too large to paste.
std::string DraftRegression(const Property& property, const Bug& bug);

// What fails, on which values, and where.
std::string FormatDiagnosis(const Property& property, const Bug& bug);

// The regression to paste, with its heading; or nothing.
std::string FormatDraft(const Property& property, const Bug& bug);

// Both, and how to run it again. `command` runs the property when a file is added to it.
std::string FormatBug(const Property& property, const Bug& bug, std::string_view command);

}  // namespace confute::internal
