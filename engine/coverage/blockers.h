// A blocker is a branch that was reached and that never went one of its ways.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/coverage/line_coverage.h"
#include "engine/diagnose/bug.h"

namespace confute::internal {

// One value of some case.
struct ValueOfCase {
  PrintedCase printed;
  NodeId node;
};

struct ClosestComparison {
  std::string left;  // As numbers or quoted strings.
  std::string right;
  bool is_switch = false;                    // Then `right` is one of its cases.
  std::string file;                          // The input that came this close.
  bool is_constant = false;                  // No input was seen to give it other operands.
  std::optional<ValueOfCase> argument = {};  // Changing it changes an operand.
  // Set if an operand is that value or its size, and its generator cannot get past the other.
  struct Bound {
    bool is_of_size;
    bool is_upper;
    std::string limit;
    std::string wanted;
  };
  std::optional<Bound> bound = {};
};

struct Blocker {
  Frame place;
  size_t lines_behind = 0;                    // Unreached lines that its other ways lead to.
  std::vector<std::string> functions_behind;  // The largest few that were never entered.
  // The calls just before it, nearest first, of which one may have logged its comparison.
  std::vector<uintptr_t> return_addresses;
  std::optional<ClosestComparison> closest;
};

// blockers.cc. Returns the best few, with most lines behind them first.
std::vector<Blocker> FindBlockers(const ProgramMap& map, const LineCoverage& coverage);

// closest_comparisons.cc. Runs the corpus again, and variants of it, for a limited time.
void FindClosestComparisons(std::vector<Blocker>& blockers, Runner& runner,
                            const std::vector<CorpusInput>& corpus,
                            const DiagnosisOptions& options);

}  // namespace confute::internal
