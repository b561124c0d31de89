// The nodes of grids and graphs, as their generators draw them and the engine's feature reads them.
// The numbers are arbitrary, like the hashes that stand for other types.
#pragma once

#include <cstdint>

namespace confute::internal {

// A grid is a group:
//
//   rows, columns
//   cells                     a collection, row by row
inline constexpr uint32_t kGridType = 0x681DCE11;

// A graph is a group. Its vertices count from 0, and the two keys relabel them and reorder the
// edges:
//
//   shape, n, side
//   tree                      a collection of parent, direction if any, and weight if any
//   edges                     a collection of u, v, and weight if any
//   labels, order
inline constexpr uint32_t kGraphType = 0x68A9F3D1;

enum GraphPart : uint8_t {
  kGraphShape,
  kGraphCount,
  kGraphSide,
  kGraphTree,
  kGraphEdges,
  kGraphLabels,
  kGraphOrder,
  kGraphParts
};

}  // namespace confute::internal
