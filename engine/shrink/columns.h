// Simplifies many items of a long sequence in each attempt. A column is the values that lie at the
// same place in each item, such as a map's keys.
#pragma once

#include "absl/functional/function_ref.h"
#include "engine/shrink/sequences.h"
#include "engine/shrink/shrink_state.h"

namespace confute::internal {

// Tries to replace all items at once: by the simplest item, by the simplest values in items of the
// same shape, and then by the simplest items that all differ, as those of a set must.
bool TrySimplifyingAllItems(ShrinkState& state, const Sequence& sequence);

// Simplifies each column in chunks. `find` returns the sequence as it now lies in the best case.
void SimplifyColumns(ShrinkState& state, absl::FunctionRef<Sequence()> find);

}  // namespace confute::internal
