// Merges failures that reach one faulty function through different callers.
//
// One run cannot tell whether a function or its caller is wrong, so each caller counts as a
// separate bug at first. The function is at fault if the failing runs take one of its branches that
// the explainer's passing runs never take.
#pragma once

#include <vector>

#include "engine/diagnose/bug.h"

namespace confute::internal {

// A merged bug has the simplest case, the position of the first bug, and the inputs of all.
void MergeDuplicates(std::vector<Bug>& bugs);

}  // namespace confute::internal
