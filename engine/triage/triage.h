// Sorts a folder of inputs into bugs, each shrunk and explained, and accounts for all the others.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/diagnose/diagnoser.h"
#include "engine/diagnose/seen_failure.h"
#include "engine/invert/samples.h"
#include "engine/support/listing.h"

namespace confute::internal {

// The name of a triage's journal file starts with this.
inline constexpr std::string_view kJournalPrefix = ".confute-triage-";

struct FlakyFile {
  std::string path;
  FailureRate rate;
  Failure failure;  // Its stack is empty.
};

// Every input is in exactly one of these lists, or among the `inputs` of exactly one bug.
struct Triage {
  std::vector<Bug> bugs;  // Sorted by their number of inputs, most first.
  std::vector<std::string> passing;
  std::vector<FlakyFile> flaky;
  std::vector<Unreadable> unreadable;
  size_t input_count = 0;
  std::string second_build;  // If there is one, each bug says whether that build fixes it.
};

struct TriagePlan {
  Listing inputs;
  DiagnosisOptions options;
  // The command that runs the property in a second build, or nothing.
  std::vector<std::string> second_build = {};
  // How some of the inputs failed in a hunt. Each failure is reported, whatever a replay shows.
  std::vector<SeenFailure> seen = {};
  Samples samples = {};  // The inputs that are documents.
};

// Returns nothing after Ctrl-C. Progress is saved in the out folder, and the same plan resumes it.
std::optional<Triage> RunTriage(const Property& property, const TriagePlan& plan);

}  // namespace confute::internal
