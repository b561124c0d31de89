// Says what made an input, so that the mutator can count what each technique finds.
#pragma once

#include <cstddef>
#include <cstdint>

namespace confute::internal {

// An index into the mutations of a property, or one of those below.
using MutationId = uint8_t;
inline constexpr MutationId kCrossOver = 58;
inline constexpr MutationId kComparison = kCrossOver + 1;
inline constexpr MutationId kLengthen = kComparison + 1;
inline constexpr MutationId kRepair = kLengthen + 1;  // A learner's correction of the last input.
inline constexpr MutationId kProbe = kRepair + 1;     // An input that a learner wants to observe.
// An input returned as it is, or with raw bytes changed.
inline constexpr MutationId kRecording = kProbe + 1;
inline constexpr size_t kMutationIds = kRecording + 1;

}  // namespace confute::internal
