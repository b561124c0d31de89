// From labelled text to an input of today's harness.
//
// Only a run shows what a harness draws, and that depends on the values so far. So the text is laid
// over one run to make the script of the next, until nothing changes.
#pragma once

#include <string>
#include <vector>

#include "engine/corpus/text_matcher.h"
#include "engine/run/forked_runner.h"

namespace confute::internal {

struct Imported {
  std::string input;
  std::vector<Loss> losses;             // In the order of their lines.
  const char* reject_reason = nullptr;  // If the harness rejects the input.
};

// `run` must describe values.
Imported ImportText(ForkedRunner& runner, const Entry& root, const RunOptions& run);

}  // namespace confute::internal
