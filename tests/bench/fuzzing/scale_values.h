// A cheap body with much to cover, so that a long run keeps a large corpus in use.
#pragma once

#include <array>
#include <cstddef>
#include <utility>
#include <vector>

#include "speed_values.h"

namespace scale {

inline constexpr size_t kMaxOps = 32;

template <size_t kEdge>
void Visit() {
  speed::Keep(kEdge);
}

// One edge for each pair of kinds in a row.
inline void VisitPairs(const std::vector<speed::Op>& ops) {
  static constexpr auto kVisits = []<size_t... kEdges>(std::index_sequence<kEdges...>) {
    return std::array{&Visit<kEdges>...};
  }
  (std::make_index_sequence<256>());
  for (size_t i = 1; i < ops.size(); ++i) kVisits[16 * ops[i - 1].kind + ops[i].kind]();
}

}  // namespace scale
