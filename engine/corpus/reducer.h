// Reduces a corpus to fewer and simpler inputs that have all of its coverage features.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "engine/diagnose/diagnoser.h"
#include "engine/support/listing.h"

namespace confute::internal {

struct CorpusFigures {
  size_t inputs = 0;
  size_t bytes = 0;
  size_t features = 0;
};

struct Reduction {
  std::vector<std::string> inputs;
  CorpusFigures before;  // Without the skipped files.
  CorpusFigures after;
  std::vector<Unreadable> skipped;  // They fail, or cannot be read.
  bool is_finished = true;          // False if shrinking was cut off.
};

// `samples` has a second input for each file that is also a sample. `options.shrink_time` is for
// the whole corpus. `libfuzzer` is the command for MeasureWithLibFuzzer, or empty under another
// engine. Throws Error if the program has no coverage.
Reduction ReduceCorpus(const Property& property, const Listing& corpus,
                       const std::map<std::string, std::string>& samples,
                       const DiagnosisOptions& options, const std::vector<std::string>& libfuzzer);

}  // namespace confute::internal
