// All that is known of one bug, for a report to print.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/choice/transcript.h"
#include "engine/explain/explanation.h"
#include "engine/shrink/failure_shrinker.h"

namespace confute::internal {

// A case with its values in print.
struct PrintedCase {
  Tree tree;
  std::vector<PrintedValue> values;
};

// What another build makes of a failing case.
struct SecondOpinion {
  enum class Verdict : char { kNotFixed = 'n', kFixed = 'f', kNotComparable = '?' };

  Verdict verdict = Verdict::kNotFixed;
  std::string reason;  // How it fails there, or why that build cannot run the same values.

  bool is_fixed() const { return verdict == Verdict::kFixed; }
  bool is_comparable() const { return verdict != Verdict::kNotComparable; }
};

struct Bug {
  Failure failure;
  PrintedCase shrunk;
  std::vector<TraceLine> trace;
  Explanation explanation;
  ShrinkCalls calls;
  bool is_minimal = true;       // False if shrinking was cut off.
  bool is_reproducible = true;  // False if a fresh process passes. Then it is not shrunk at all.
  bool is_by_product = false;   // Met while shrinking another.
  bool shares_line = false;     // With another bug, which has another caller.
  std::optional<SecondOpinion> second;  // On one of its inputs, if a second build was asked.
  FailureRate rate;
  std::string input;                     // The shrunk case as bytes,
  std::string file;                      // and where they were saved.
  std::string save_error;                // Why one of its files could not be written.
  std::vector<std::string> attachments;  // The files saved beside it.
  std::vector<std::string> inputs;       // The files that fail this way.
  std::string failed_regression;         // Where it was pasted, if it is one,
  std::string misfit;  // and why it no longer tests what it was written for, if so.
};

}  // namespace confute::internal
