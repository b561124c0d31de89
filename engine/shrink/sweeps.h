// The orders in which passes go through a case.
//
// An attempt costs time in proportion to the case, so one attempt for each item of a long sequence
// would cost its square. A sweep that keeps missing therefore goes on with a sample. Small cases
// are always swept in full.
#pragma once

#include <cstddef>

#include "absl/functional/function_ref.h"
#include "engine/shrink/shrink_state.h"

namespace confute::internal {

// From this many items on, a sequence is first tried as a whole.
inline constexpr size_t kLongSequence = 32;

// How many misses in a row a sweep of this case can afford.
size_t MaxMissesInARow(const Tree& tree);

// Calls `visit` with ids in preorder, while gains change the tree under it.
void ForEachNode(const ShrinkState& state, absl::FunctionRef<void(NodeId)> visit);

// The same for spans, after a first call with kNoNode for the root.
void ForEachParent(const ShrinkState& state, absl::FunctionRef<void(NodeId)> visit);

// Offers ranges [begin, end) of a sequence, from its end backwards: the whole, then halves, then
// quarters, down to single items. `size` is asked again after each, as `attempt` may delete them.
// `attempt` returns false if the range gave it nothing to try.
void SweepChunks(const ShrinkState& state, absl::FunctionRef<size_t()> size,
                 absl::FunctionRef<bool(size_t, size_t)> attempt);

// Offers single items from the end backwards, with far more patience, but only one of each run of
// items that `equals_next` finds alike.
void SweepItems(const ShrinkState& state, absl::FunctionRef<size_t()> size,
                absl::FunctionRef<bool(size_t)> equals_next,
                absl::FunctionRef<void(size_t)> attempt);

}  // namespace confute::internal
