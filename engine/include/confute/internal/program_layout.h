// The nodes of programs and pipelines, as their generators draw them and the engine's features read
// them. The numbers are arbitrary, like the hashes that stand for other types.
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

}  // namespace confute::internal
