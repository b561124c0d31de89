// All that is known of one bug, for a report to print.
#pragma once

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
  Explanation explanation;
  ShrinkCalls calls;
  bool is_minimal = true;       // False if shrinking was cut off.
  bool is_reproducible = true;  // False if only the fuzzer saw it. Then it is not shrunk at all.
  FailureRate rate;
  std::string input;                // The shrunk case as bytes,
  std::string file;                 // and where they were saved.
  std::vector<std::string> inputs;  // The files that fail this way. None if shrinking found it.
};

}  // namespace confute::internal
