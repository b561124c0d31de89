// Holds all that is known about one bug, for a report to print.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/choice/transcript.h"
#include "engine/explain/explanation.h"
#include "engine/shrink/failure_shrinker.h"

namespace confute::internal {

// A case, and the text of its values.
struct PrintedCase {
  Tree tree = Tree();
  std::vector<PrintedValue> values;
};

// `outcome` must come from a run with RunOptions::describe.
inline PrintedCase ToPrintedCase(Outcome outcome) {
  return {Tree(std::move(outcome.recorded)), std::move(outcome.values)};
}

// The result of running a failing case in another build.
struct SecondBuildResult {
  enum class Verdict : char { kNotFixed = 'n', kFixed = 'f', kNotComparable = '?' };

  Verdict verdict = Verdict::kNotFixed;
  std::string reason;  // How it fails there, or why that build cannot run the same values.

  bool is_fixed() const { return verdict == Verdict::kFixed; }
  bool is_comparable() const { return verdict != Verdict::kNotComparable; }
};

struct Bug : ShrunkFailure {
  Bug() = default;
  explicit Bug(ShrunkFailure shrunk) : ShrunkFailure(std::move(shrunk)) {}

  PrintedCase printed;
  std::vector<TraceLine> trace;
  std::vector<Attachment> attachments;
  std::optional<Attachment> document;
  Explanation explanation;
  bool is_reproducible = true;  // False if it passes in a fresh process. Then it is not shrunk.
  bool is_by_product = false;   // It was found while shrinking another failure.
  bool shares_line = false;     // Another bug fails on the same line, from another caller.
  std::optional<SecondBuildResult> second;  // For one of its inputs, if there is a second build.
  std::string input;                        // The shrunk case as bytes.
  std::string file;                         // Where `input` was saved.
  std::string save_error;                   // Why one of its files could not be written.
  std::vector<std::string> attachment_files;
  std::string document_file;
  std::vector<std::string> inputs;  // The files that fail this way.
  std::string failed_regression;    // If it is a regression, its source location.
  std::string misfit;               // Why that regression no longer fits the property.
};

}  // namespace confute::internal
