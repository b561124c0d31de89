// Right, but too slow: it looks at every vertex to find the nearest.

#include "solution.h"

Distances ScanForNearest(const Arcs& arcs, int start) {
  Distances distances(arcs.size(), kUnreached);
  std::vector<bool> is_done(arcs.size());
  distances[start] = 0;
  while (true) {
    size_t nearest = 0;
    for (size_t vertex = 1; vertex < arcs.size(); ++vertex) {
      if (!is_done[vertex] && distances[vertex] < distances[nearest]) nearest = vertex;
    }
    if (nearest == 0) return distances;
    is_done[nearest] = true;
    for (const auto [to, weight] : arcs[nearest]) {
      distances[to] = std::min(distances[to], distances[nearest] + weight);
    }
  }
}

int main() { return Solve<uint64_t>(ScanForNearest); }
