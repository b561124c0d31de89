// Formats the text report of a bug.
#pragma once

#include <confute/internal/property.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/diagnose/bug.h"
#include "engine/report/values.h"

namespace confute::internal {

// Returns "Divides failed: division by zero at divides.cc:4", and any details on later lines.
std::string FormatHeadline(std::string_view property, const Failure& failure);

// Prints the values as a call of the property, with their notes as comments.
std::string FormatCall(std::string_view property, std::span<const NotedValue> values);

// Says how far the shrunk case and its notes can be trusted, in one sentence per line.
std::string FormatCaveats(const Bug& bug);

// Returns a CONFUTE_REGRESSION_CASE, or nothing if the case cannot be pasted or is too large.
std::string DraftRegression(const Property& property, const Bug& bug);

// Returns the whole report of a bug. `command` runs the property when a file is added to it, and is
// empty in a unit test. A property that is not registered has no regressions and replays no files.
std::string FormatBug(const Property& property, const Bug& bug, std::string_view command,
                      bool is_registered = true);

// A list that both the text report and the HTML page show.
struct Section {
  std::string title;
  std::vector<std::string> lines = {};
};

// Shows `more` in place of the lines after `max_lines`. An empty section gives no text.
std::string FormatSection(const Section& section, size_t max_lines, std::string_view more);

// Returns the stacks of the failure itself, of the free and of the allocation, in that order.
std::vector<Section> StackSections(const Failure& failure);
Section SuspectLinesSection(const Explanation& explanation);
// Returns "(of 3 failing and 5 passing runs)", which goes with that section.
std::string FormatRunCounts(const Explanation& explanation);

}  // namespace confute::internal
