// Converts labelled text to an input of the current harness.
//
// Only a run shows what a harness draws, and that depends on the earlier values. So the text is
// matched against one run to make the script of the next, until nothing changes.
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
TextMatch MatchInlineCase(const Entry& root, const Outcome& outcome, Fill fill = Fill::kSimplest);

// The result of running an inline case in a fresh process.
struct ImportedRun {
  std::string input;
  Outcome outcome;  // With its values.
  Fit fit;
};

// Imports and runs the case, or runs `likely_input` if that still decodes to it.
ImportedRun RunInlineCase(Runner& runner, const Entry& root, RunOptions limits,
                          std::optional<std::string_view> likely_input = std::nullopt);

// Gives, for example, "n: 150 is not possible here, and became 99; m: ...".
std::string FormatLosses(std::span<const Loss> losses);

}  // namespace confute::internal
