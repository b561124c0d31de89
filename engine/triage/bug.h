// All that is known of one bug, for a report to print.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/choice/transcript.h"
#include "engine/explain/explanation.h"
#include "engine/shrink/shrinker.h"

namespace confute::internal {

// A case with its values in print.
struct PrintedCase {
  Tree tree;
  std::vector<PrintedValue> values;
};

struct Bug {
  Failure failure;
  PrintedCase shrunk;
  std::vector<TraceLine> trace;
  Explanation explanation;
  ShrinkCalls calls;
  bool is_minimal = true;        // False if shrinking was cut off.
  bool is_reproducible = true;   // False if a fresh process passes. Then it is not shrunk at all.
  bool is_by_product = false;    // Met while shrinking another.
  std::optional<bool> is_fixed;  // By a second build, if one was asked.
  std::string second_failure;    // How one of its inputs fails in that build.
  FailureRate rate;
  std::string input;                     // The shrunk case as bytes,
  std::string file;                      // and where they were saved.
  std::string save_error;                // Why one of its files could not be written.
  std::vector<std::string> attachments;  // The files saved beside it.
  std::vector<std::string> inputs;       // The files that fail this way.
  std::string failed_regression;         // Where it was pasted, if it is one. It then has no file.
};

}  // namespace confute::internal
