// The types of the nodes that the engine treats in ways of their own. The numbers are arbitrary,
// like the hashes that stand for other types.
#pragma once

#include <cstdint>

namespace confute::internal {

// A state machine's program:
//
//   steps                     a list: the prefix, one thread's calls or the suffix
//     element
//       command               an alternative, which holds the arguments
//       switches              a list, only in a thread
//         element
//           point, next
inline constexpr uint32_t kStepsType = 0x5717B5A1;
inline constexpr uint32_t kCommandType = 0xC033A4D2;
inline constexpr uint32_t kSwitchesType = 0x5317C4E3;
inline constexpr uint32_t kPointType = 0x901472F4;

// The group around one stage of a pipeline.
inline constexpr uint32_t kStageType = 0x57A6E0C7;

// A collection that may be huge is an alternative, which holds either a list or a recipe:
//
//   size, key, pattern, bits
//   gaps                      a list of start and count
//   outliers                  a list of position and pattern
//   column gaps               only in a grid, whose other gaps leave out rows
inline constexpr uint32_t kFormSite = 0xF0A35175;
inline constexpr uint32_t kRecipeSizeType = 0x8EC19E56;
inline constexpr uint32_t kRecipeBitsType = 0xB1750F27;
inline constexpr uint32_t kRecipeGapsType = 0x6A95C3D9;
// A number that says how large something else is.
inline constexpr uint32_t kSizeType = 0x512E0AB8;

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

}  // namespace confute::internal
