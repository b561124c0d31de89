// Finds out, while fuzzing, which comparisons of the program test a checksum.
//
// A comparison is suspected if the case holds one of its operands. It is then watched, and its
// mismatches are repaired on trial. It is a checksum if those repairs nearly always change the
// edges that the run reaches, and the computed operand keeps changing, unlike a magic value.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/features/bytes/checksum_repair.h"
#include "engine/support/random.h"

namespace confute::internal {

class ChecksumSites {
 public:
  ChecksumSites() = default;
  ChecksumSites(const ChecksumSites&) = delete;
  ChecksumSites& operator=(const ChecksumSites&) = delete;
  ~ChecksumSites();

  // Takes the full log of a run.
  void FindSuspects(CaseView view, const ComparisonLog& log, uint64_t runs);
  // Stops watching the suspects that have been on trial for too long.
  void EndOldTrials(uint64_t runs);

  bool IsConfirmed(uintptr_t address) const;
  // Whether to repair a mismatch at this address. Some are left wrong on purpose, and most of them
  // if their repairs seldom join the corpus. `usual_yield` is the share of all runs that do.
  bool ShouldRepair(uintptr_t address, double usual_yield, Random& random);

  // Takes a patch that has put its mismatch right.
  void CountPatch(const Patch& patch, size_t case_size, bool has_changed_edges);
  void CountRun(uintptr_t address) { ++sites_[address].runs; }
  void CountFind(uintptr_t address) { ++sites_[address].finds; }

 private:
  enum class State : uint8_t { kDropped, kOnTrial, kConfirmed };

  struct Site {
    State state = State::kDropped;
    uint8_t trials = 0;
    uint64_t trial_start = 0;  // In runs of the fuzzer.
    uint32_t mismatches = 0;
    uint32_t idle_patches = 0;   // Those that changed no edge.
    std::vector<uint64_t> sums;  // The different ones that were put in place during its trial.
    uint64_t runs = 0;
    uint64_t finds = 0;
  };

  void SetState(uintptr_t address, Site& site, State state);

  absl::flat_hash_map<uintptr_t, Site> sites_;
};

}  // namespace confute::internal
