// Describes the details of a failure: the bad access, its severity and the source around it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/failure/failure.h"

namespace confute::internal {

// These return the names that the JSON report uses, or nothing for kUnknown.
std::string_view NameOf(BadAccess::Type type);
std::string_view NameOf(BadAccess::Region region);

struct Severity {
  std::string_view level;
  std::string_view reason;
};

// Follows the rule in docs/reports.md.
Severity SeverityOf(const Failure& failure);

// Whether the first comes before the second in a list by severity.
bool IsMoreSevere(const Failure& a, const Failure& b);

// Returns nothing for a failed check, because only its author knows its severity.
std::string FormatAccessAndSeverity(const Failure& failure);

struct SourceLine {
  int number;
  std::string text;
  bool is_failing;
};

// Returns no lines if the source file is missing, or is newer than the program.
std::vector<SourceLine> SourceAround(const Failure& failure);
std::string FormatSource(const std::vector<SourceLine>& lines);

}  // namespace confute::internal
