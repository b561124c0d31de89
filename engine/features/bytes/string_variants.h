// Runs a failing case with other contents in one of its strings, and keeps its checksums right.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "engine/explain/byte_map.h"
#include "engine/explain/experiments.h"
#include "engine/features/bytes/checksum_finder.h"

namespace confute::internal {

class StringVariants {
 public:
  StringVariants(Experiments& experiments, NodeId string);

  Experiments& experiments() { return experiments_; }
  NodeId id() const { return id_; }
  std::string_view text() const { return experiments_.tree().TextOf(id_); }
  const std::string& alphabet() const { return alphabet_; }
  const std::vector<Checksum>& checksums() const { return checksums_; }
  // The other tests keep half of the explainer's budget.
  bool IsOutOfBudget() const { return experiments_.IsOutOfBudget(0.5); }

  Effect Run(std::string_view text, Logging logging = Logging::kOff);
  // The string of the last run, after its repairs.
  std::string_view last_text() const;
  // How many of the failing run's edges the last run reached.
  size_t CountSharedEdges() const;

 private:
  Experiments& experiments_;
  NodeId id_;
  std::string alphabet_;
  EdgeSet failing_edges_;
  std::vector<Checksum> checksums_;
  ChecksumRepair repair_{48};
};

// Which of the `candidates` can hold anything, even all at once. Each has failed with another
// value.
std::vector<size_t> FindFreeBytes(StringVariants& variants, std::vector<size_t> candidates);

// The size fields among the bytes that `may_be_size` accepts.
std::vector<MarkedSpan> FindLengths(StringVariants& variants,
                                    absl::FunctionRef<bool(size_t)> may_be_size);

}  // namespace confute::internal
