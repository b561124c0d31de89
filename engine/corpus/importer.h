// From labelled text to an input of today's harness.
//
// Only a run shows what a harness draws, and that depends on the values so far. So the text is laid
// over one run to make the script of the next, until nothing changes.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/corpus/labelled_case.h"
#include "engine/corpus/text_matcher.h"
#include "engine/run/runner.h"

namespace confute::internal {

struct Imported {
  std::string input;
  Fit fit;                              // Its losses are in the order of their lines.
  const char* reject_reason = nullptr;  // If the harness rejects the input.
};

// `run` must describe values.
Imported ImportText(Runner& runner, Entry root, Results results, const RunOptions& run);

// Compares an inline case with a run that described its values. The resulting script may be
// replayed only if there are no losses.
TextMatch OverlayInlineCase(const Entry& root, const Outcome& outcome, Fill fill = Fill::kSimplest);

// An inline case, as it fared in a fresh process.
struct ImportedRun {
  std::string input;
  Outcome outcome;  // With its values.
  Fit fit;
};

// `likely_input` is used if it still means the case. `limits` are those of each run.
ImportedRun RunInlineCase(Runner& runner, const Entry& root, RunOptions limits,
                          std::optional<std::string_view> likely_input = std::nullopt);

// "n: 150 is not possible here, and became 99; m: ...".
std::string FormatLosses(std::span<const Loss> losses);

}  // namespace confute::internal
