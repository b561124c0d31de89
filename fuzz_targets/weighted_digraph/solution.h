// What the solutions share: reading the graph, and printing how many vertices the start reaches and
// the sum of their distances.
#pragma once

#include <cstdint>
#include <functional>
#include <iostream>
#include <queue>
#include <utility>
#include <vector>

struct Arc {
  int to;
  int64_t weight;
};
using Arcs = std::vector<std::vector<Arc>>;
using Distances = std::vector<int64_t>;

inline constexpr int64_t kUnreached = INT64_MAX;

// `Sum` is unsigned, so that it wraps.
template <class Sum>
int Solve(Distances (*find_distances)(const Arcs& arcs, int start)) {
  std::ios::sync_with_stdio(false);
  int n = 0;
  int m = 0;
  std::cin >> n >> m;
  Arcs arcs(n + 1);
  for (int u = 0, v = 0, weight = 0; m-- > 0 && std::cin >> u >> v >> weight;) {
    arcs[u].push_back({v, weight});
  }
  int start = 0;
  std::cin >> start;

  int reached = 0;
  Sum sum = 0;
  for (const int64_t distance : find_distances(arcs, start)) {
    if (distance == kUnreached) continue;
    ++reached;
    sum += static_cast<Sum>(distance);
  }
  std::cout << reached << ' ' << sum << '\n';
  return 0;
}

template <bool kMayImprove = true>
Distances Dijkstra(const Arcs& arcs, int start) {
  using Entry = std::pair<int64_t, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  Distances distances(arcs.size(), kUnreached);
  for (queue.emplace(distances[start] = 0, start); !queue.empty();) {
    const auto [distance, from] = queue.top();
    queue.pop();
    if (distance > distances[from]) continue;
    for (const auto [to, weight] : arcs[from]) {
      if (kMayImprove ? distance + weight < distances[to] : distances[to] == kUnreached) {
        queue.emplace(distances[to] = distance + weight, to);
      }
    }
  }
  return distances;
}
