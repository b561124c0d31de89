// What the reader of a sanitizer's report looks for: the access, the source and the severity.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/failure/failure.h"

namespace confute::internal {

// As the JSON report spells them. Empty if unknown.
std::string_view NameOf(BadAccess::Type type);
std::string_view NameOf(BadAccess::Region region);

struct Severity {
  std::string_view level;
  std::string_view reason;
};

// By the rule in docs/reports.md.
Severity SeverityOf(const Failure& failure);

// Nothing for a failed check, whose severity only its author knows.
std::string FormatAccessAndSeverity(const Failure& failure);

struct SourceLine {
  int number;
  std::string text;
  bool is_failing;
};

// The lines around the failure. None if the file is missing, or is newer than the program.
std::vector<SourceLine> SourceAround(const Failure& failure);
std::string FormatSource(const std::vector<SourceLine>& lines);

}  // namespace confute::internal
