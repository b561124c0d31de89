// Compares the failure that a search saw with the one that its input shows in a fresh process.
#pragma once

#include <string>

#include "engine/failure/failure.h"

namespace confute::internal {

struct SeenFailure {
  std::string file;
  Failure failure;
};

// Whether a report of `replayed` would leave `seen` untold. Ids alone would tell too much apart:
// where time, memory or stack run out is a matter of chance, and a process may die without a word.
inline bool IsAnotherFailure(const Failure& seen, const Failure& replayed) {
  if (seen.id == replayed.id) return false;
  if (seen.kind == FailureKind::kCheck || replayed.kind == FailureKind::kCheck) return true;
  const auto is_exhaustion = [](FailureKind kind) {
    return kind == FailureKind::kTimeout || kind == FailureKind::kOutOfMemory ||
           kind == FailureKind::kStackOverflow;
  };
  if (is_exhaustion(seen.kind)) return !is_exhaustion(replayed.kind);
  if (replayed.location.empty() && seen.message == replayed.message) return false;
  return !seen.location.empty() && seen.location != replayed.location;
}

}  // namespace confute::internal
