// Sets of the program's edges, as the sorted indices of their counters.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace confute::internal {

using EdgeSet = std::vector<uint32_t>;

EdgeSet ReachedEdges(std::span<const uint8_t> counters);
// Marks in `reached`, which it sizes to fit, each edge whose counter is set.
void MergeCounters(std::span<const uint8_t> counters, std::vector<uint8_t>& reached);

bool Reaches(const EdgeSet& edges, uint32_t edge);
bool Includes(const EdgeSet& whole, const EdgeSet& part);
EdgeSet Union(const EdgeSet& a, const EdgeSet& b);
EdgeSet Intersection(const EdgeSet& a, const EdgeSet& b);
EdgeSet Difference(const EdgeSet& a, const EdgeSet& b);

}  // namespace confute::internal
