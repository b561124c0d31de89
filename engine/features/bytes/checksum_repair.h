// Repairs checksums without knowing their algorithms. A run shows a comparison of a stored sum with
// a computed one; the computed one is copied over the stored one, and the case is run again.
//
// Repairing an inner sum spoils the sums around it, so this takes several runs, and ends when a run
// shows no mismatch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/choice/case.h"
#include "engine/features/bytes/tokens.h"
#include "engine/observe/comparisons.h"

namespace confute::internal {

// A comparison that came out unequal: of two integers, or else of two blocks of bytes.
struct Mismatch {
  uintptr_t site = 0;
  Operands integers = {};
  std::string_view left = {};  // Valid as long as the log is.
  std::string_view right = {};
};

using MismatchTest = absl::FunctionRef<bool(const Mismatch&)>;

// Goes through the first mismatch at each comparison that might test a checksum, until one passes.
bool AnyMismatch(const ComparisonLog& log, MismatchTest test);

// One way to put a mismatch right.
struct Patch {
  uintptr_t site = 0;
  NodeId node = kNoNode;  // A string, or an integer that is the stored sum.
  ByteRange range = {};
  std::string bytes = {};
  uint64_t stored = 0;  // For blocks, these two are hashes.
  uint64_t computed = 0;
  // Whether the case also holds the computed operand, which is then probably just a copy.
  bool is_copy = false;
};

// The patches for each place where the case holds one of the operands, the likeliest first.
std::vector<Patch> FindPatches(CaseView view, const Mismatch& mismatch);

class ChecksumRepair {
 public:
  // `max_runs` bounds the work on one case.
  explicit ChecksumRepair(int max_runs) : max_runs_(max_runs) {}

  void Start();
  // Takes the last run, and returns the next case to run or null. That lasts until the next call.
  const Case* Next(CaseView recorded, const ComparisonLog& log, MismatchTest is_checksum);

  // The patch that made the last case.
  const Patch& patch() const { return patches_[next_patch_ - 1]; }
  // Whether the run of that case no longer compared the old sum, or the new one with another.
  bool HasWorked(const ComparisonLog& log) const;

 private:
  int max_runs_;
  int runs_ = 0;
  Case base_;
  Case patched_;
  std::vector<Patch> patches_;  // The alternatives for `base_`.
  size_t next_patch_ = 0;
};

}  // namespace confute::internal
