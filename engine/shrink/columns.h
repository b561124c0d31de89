// Simplifies many items of a long sequence in each attempt. A column is the values that lie at the
// same place in each item, such as a map's keys.
#pragma once

#include "absl/functional/function_ref.h"
#include "engine/shrink/sequences.h"
#include "engine/shrink/shrink_state.h"

namespace confute::internal {

// Tries the simplest items, and then the simplest values in items of the same shape.
bool TrySimplestItems(ShrinkState& state, const Sequence& sequence);

// Tries the simplest items that all differ, as those of a set must.
bool TryDistinctItems(ShrinkState& state, const Sequence& sequence);

// `find` gives the sequence as it lies in the best case, and is asked again after each gain.
void SimplifyColumns(ShrinkState& state, absl::FunctionRef<Sequence()> find);

}  // namespace confute::internal
