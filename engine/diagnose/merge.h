// Joins the failures that reach one faulty function by several paths.
//
// One run cannot tell whether a helper or its caller is wrong, so each caller counts as a bug at
// first. The passing runs of an explanation can: the helper is wrong if it takes a branch of its
// own to the failure, which they never take.
#pragma once

#include <vector>

#include "engine/diagnose/bug.h"

namespace confute::internal {

// The simplest case stands for them, in the place of the first and with the inputs of all.
void MergeDuplicates(std::vector<Bug>& bugs);

}  // namespace confute::internal
