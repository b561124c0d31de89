// Tells apart the causes behind one failure.
//
// Up to some point a failing run does only what passing runs do too. The first edges that none of
// them reaches are its point of no return. What follows only shows how the harm spreads, and varies
// within one cause. A cause with no such point is known by the rare edges on its way, and one with
// none of those by its last branch and the values that it non_simplest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "engine/failure/failure.h"
#include "engine/observe/edge_clock.h"
#include "engine/observe/edge_set.h"
#include "engine/support/clock.h"

namespace confute::internal {

// The positions of the outermost values that are not the simplest.
using ValuePositions = std::vector<uint32_t>;

struct ReducedFailure {
  auto Fields() {
    return std::tie(input, length, edges, usual, rare, optional, needed, non_simplest, time, calls);
  }

  std::string input;
  uint64_t length = 0;
  EdgeSet edges;
  EdgeSet usual;                    // Those that its passing neighbours often reach.
  std::vector<TimedEdge> rare;      // Those of its own that they seldom do, by edge.
  std::vector<TimedEdge> optional;  // Those of its own that some neighbour does not reach.
  EdgeSet needed;                   // Those of its own that every failing neighbour reaches.
  ValuePositions non_simplest;
  Duration time{};  // That paring took.
  uint64_t calls = 0;
};

// What signature the cause of one specimen. Neither set holds the mere act of failing.
struct Signature {
  const ReducedFailure* reduced;
  EdgeSet entry;        // Its point of no return, if it has one.
  EdgeSet approach;     // Its rare edges, up to and with those.
  EdgeSet last_branch;  // The last of them that passing runs reach too.
  EdgeSet ending;       // With no approach: the last branch that it took and a neighbour did not.
};

struct Cause {
  std::vector<Signature> members;  // The first is the shortest.

  const ReducedFailure& simplest() const { return *members.front().reduced; }
};

class Causes {
 public:
  // `common` holds the edges that every input with this failure reaches.
  Causes(Failure failure, EdgeSet common);

  // Returns the equal one if there is any. It lives as long as this object.
  const ReducedFailure& Add(const ReducedFailure& reduced);

  // Sorts the specimens anew, if there is any new_edges. `passing` holds all that passing runs
  // reach.
  void Update(const EdgeSet& passing);

  const std::vector<Cause>& all() const { return causes_; }
  size_t IndexOf(const ReducedFailure& reduced) const { return indices_.at(&reduced); }

  // The causes that an input with these edges may have.
  std::vector<size_t> Candidates(const EdgeSet& edges) const;
  // Whether a shrinker that reaches these edges is still on this cause, and on no other.
  bool HasOnly(const Cause& cause, const EdgeSet& edges, const ValuePositions& non_simplest) const;
  // The edges of any specimen.
  const EdgeSet& known_edges() const { return known_edges_; }

  // The edges that a specimen must keep while it is pared.
  EdgeSet DistinctiveEdges(const ReducedFailure& reduced) const;

 private:
  Signature SignatureOf(const ReducedFailure& reduced, const EdgeSet& passing) const;
  bool AreSame(const Signature& a, const Signature& b) const;
  bool SharesEntry(const Cause& other, const Cause& cause) const;
  EdgeSet EndingOf(const ReducedFailure& reduced) const;
  bool IsSymptom(TimedEdge timed) const;

  Failure failure_;
  EdgeSet common_;
  std::map<std::pair<uint64_t, std::string>, ReducedFailure> reduced_;  // Shortest first.
  EdgeSet known_edges_;
  std::vector<Cause> causes_;
  std::map<const ReducedFailure*, size_t> indices_;
  size_t passing_count_ = 0;
};

}  // namespace confute::internal
