// Finds the source lines that only failing runs reach, from the fuzzer's edge counters.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/failure/stack.h"
#include "engine/observe/edge_set.h"

namespace confute::internal {

struct RunCounts {
  uint64_t failing = 0;
  uint64_t passing = 0;
};

class SuspectLines {
 public:
  void AddFailing(std::span<const uint8_t> counters);
  void AddPassing(std::span<const uint8_t> counters);

  // A few lines that every failing run reached and no passing run did, other than `known_location`.
  std::vector<Frame> Lines(std::string_view known_location) const;

  RunCounts runs() const { return runs_; }
  EdgeSet ReachedByEveryFailing() const { return ReachedEdges(in_every_failing_); }
  EdgeSet ReachedByAnyPassing() const { return ReachedEdges(in_any_passing_); }

 private:
  bool DidPassingRunReach(const Frame& line, size_t near_edge) const;

  // One flag for each edge. Each is empty until the first run of its kind.
  std::vector<uint8_t> in_every_failing_;
  std::vector<uint8_t> in_any_passing_;
  RunCounts runs_;
};

}  // namespace confute::internal
