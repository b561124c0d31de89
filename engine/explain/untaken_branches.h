// Notices a comparison that a value has a say in, and that no variant has yet turned.
//
// No search finds a string that sscanf accepts. Its result does come near the count that is wanted.
#pragma once

#include <cstdint>
#include <map>

#include "engine/observe/comparisons.h"

namespace confute::internal {

class UntakenBranches {
 public:
  // For each failing run, starting with that of the shrunk case.
  void Add(const ComparisonLog& log);

  // Whether every run compared some changing number with a constant within reach, and none met it.
  bool Exist() const;

 private:
  // How far the number lay above the constant.
  struct Gaps {
    int64_t least = INT64_MAX;
    int64_t most = INT64_MIN;
    bool was_closed = false;
  };

  std::map<uintptr_t, Gaps> gaps_;  // By the comparison's address.
  uintptr_t last_comparison_ = 0;
  bool has_runs_ = false;
};

}  // namespace confute::internal
