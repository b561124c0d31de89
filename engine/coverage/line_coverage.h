// Which of the user's lines, functions and blocks a corpus reaches.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/coverage/program_map.h"
#include "engine/diagnose/diagnoser.h"

namespace confute::internal {

struct CorpusInput {
  std::string file;
  std::string input;
  bool is_slow = false;  // It ran into the limit on time or memory.
};

struct LineCoverage {
  enum class State : uint8_t {
    kLeftOut,  // Its code ran only before any case did, which is not seen.
    kUnreached,
    kReached,
  };

  size_t CountReached() const;
  size_t CountMeasured() const;

  std::vector<State> lines;
  std::vector<State> functions;
  // For each block: whether its first instruction ran, and its last.
  std::vector<bool> is_entered;
  std::vector<bool> is_completed;
  size_t inputs = 0;
  size_t failing_inputs = 0;
};

// Runs each input once. Throws Error after Ctrl-C, since a part of the result would mislead.
LineCoverage MeasureLines(const ProgramMap& map, const Property& property,
                          std::vector<CorpusInput>& corpus, const DiagnosisOptions& options);

}  // namespace confute::internal
