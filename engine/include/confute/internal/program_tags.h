// The types of the nodes in a state machine's program, by which the engine finds them.
//
//   steps                     a list: the prefix, one thread's calls or the suffix
//     element
//       command               an alternative, which holds the arguments
//       switches              a list, only in a thread
//         element
//           point, next
#pragma once

#include <cstdint>

namespace confute::internal {

// Arbitrary, like the hashes that stand for other types.
inline constexpr uint32_t kStepsType = 0x5717B5A1;
inline constexpr uint32_t kCommandType = 0xC033A4D2;
inline constexpr uint32_t kSwitchesType = 0x5317C4E3;
inline constexpr uint32_t kPointType = 0x901472F4;

}  // namespace confute::internal
