// Tells apart the causes behind one failure.
//
// Up to some point, a failing run does only what passing runs do too. The first edges that no
// passing run reaches are its entry. Later edges only show the effects of the bug, and vary within
// one cause. A cause with no entry is identified by its rare edges. One with no rare edges either
// is identified by its last branch, and by which of its values are not the simplest.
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

// A reduced failing input, and the edges that distinguish it from its neighbours, which are cases
// that differ from it in one small way.
struct ReducedFailure {
  auto Fields() {
    return std::tie(input, length, edges, usual, rare, optional, needed, non_simplest, time, calls);
  }

  std::string input;
  uint64_t length = 0;
  EdgeSet edges;
  EdgeSet usual;                    // Edges that its passing neighbours often reach.
  std::vector<TimedEdge> rare;      // Its edges that are not usual, sorted by edge.
  std::vector<TimedEdge> optional;  // Its usual edges that some neighbour does not reach.
  EdgeSet needed;                   // Its edges that every failing neighbour reaches.
  ValuePositions non_simplest;
  Duration time{};  // How long reducing it took.
  uint64_t calls = 0;
};

// The edges that identify the cause of a reduced failure. They exclude those that only report it.
struct Signature {
  const ReducedFailure* reduced;
  EdgeSet entry;        // The first edges that no passing run reaches, if any.
  EdgeSet approach;     // Its rare edges, up to and including the entry.
  EdgeSet last_branch;  // The last edges of the approach that passing runs reach too.
  EdgeSet ending;       // If there is no approach, its last optional edges.
};

struct Cause {
  std::vector<Signature> members;  // The first is the shortest.

  const ReducedFailure& simplest() const { return *members.front().reduced; }
};

class Causes {
 public:
  // `common` holds the edges that every input with this failure reaches.
  Causes(Failure failure, EdgeSet common);

  // Returns the stored copy, which lives as long as this object. Equal inputs share one.
  const ReducedFailure& Add(const ReducedFailure& reduced);

  // Groups the reduced failures again, if anything has changed. `passing` holds every edge that
  // passing runs reach.
  void Update(const EdgeSet& passing);

  const std::vector<Cause>& all() const { return causes_; }
  size_t IndexOf(const ReducedFailure& reduced) const { return indices_.at(&reduced); }

  // Returns the indices of the causes that an input with these edges may have.
  std::vector<size_t> Candidates(const EdgeSet& edges) const;
  // Whether a case with these edges and values has this cause, and no other.
  bool HasOnly(const Cause& cause, const EdgeSet& edges, const ValuePositions& non_simplest) const;
  // The edges of all the reduced failures.
  const EdgeSet& known_edges() const { return known_edges_; }

  // Returns the edges that a case must keep while it is reduced further.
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
