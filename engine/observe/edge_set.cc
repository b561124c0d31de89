#include "engine/observe/edge_set.h"

#include <algorithm>
#include <iterator>

#include "engine/support/attributes.h"

namespace confute::internal {

CONFUTE_UNCHECKED EdgeSet ReachedEdges(std::span<const uint8_t> counters) {
  EdgeSet edges;
  const uint8_t* const counts = counters.data();
  for (size_t i = 0, size = counters.size(); i < size; ++i) {
    if (counts[i] != 0) edges.push_back(static_cast<uint32_t>(i));
  }
  return edges;
}

CONFUTE_UNCHECKED void MergeCounters(std::span<const uint8_t> counters,
                                     std::vector<uint8_t>& reached) {
  reached.resize(counters.size());
  uint8_t* const marks = reached.data();
  const uint8_t* const counts = counters.data();
  for (size_t i = 0, size = counters.size(); i < size; ++i) marks[i] |= counts[i];
}

bool Reaches(const EdgeSet& edges, uint32_t edge) {
  return std::binary_search(edges.begin(), edges.end(), edge);
}

bool Includes(const EdgeSet& whole, const EdgeSet& part) {
  return std::all_of(part.begin(), part.end(), [&](uint32_t edge) { return Reaches(whole, edge); });
}

EdgeSet Union(const EdgeSet& a, const EdgeSet& b) {
  EdgeSet edges;
  std::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(edges));
  return edges;
}

EdgeSet Intersection(const EdgeSet& a, const EdgeSet& b) {
  EdgeSet edges;
  std::set_intersection(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(edges));
  return edges;
}

EdgeSet Difference(const EdgeSet& a, const EdgeSet& b) {
  EdgeSet edges;
  std::set_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(edges));
  return edges;
}

}  // namespace confute::internal
