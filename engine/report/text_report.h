// Reports for people.
#pragma once

#include <confute/internal/property.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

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

// The whole report of a bug. `command` runs the property when a file is added to it; it is empty in
// a unit test. A property that is not registered can have no regressions, and replays no saved
// files.
std::string FormatBug(const Property& property, const Bug& bug, std::string_view command,
                      bool is_registered = true);

// A list that both the text report and the HTML page show.
struct Section {
  std::string title;
  std::vector<std::string> lines = {};
};

// Shows `more` in place of the lines after `max_lines`. An empty section gives no text.
std::string FormatSection(const Section& section, size_t max_lines, std::string_view more);

// The stacks of the failure itself, of the free and of the allocation, in that order.
std::vector<Section> StackSections(const Failure& failure);
Section SuspectLinesSection(const Explanation& explanation);
// "(of 3 failing and 5 passing runs)", for that section.
std::string FormatRunCounts(const Explanation& explanation);

}  // namespace confute::internal
