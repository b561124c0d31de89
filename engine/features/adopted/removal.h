// Tells a true removal from one that changes what is left.
//
// An adopted harness reads on where bytes are missing: a deleted number comes back as zero, and
// later values move up into other places. Either may bring in another cause.
#pragma once

#include "engine/choice/case.h"

namespace confute::internal {

// Whether each value of `after` was in `before` too, at the same call and after the same call.
// A string may have lost bytes, unless the harness asked for a fixed number of them.
bool IsMereRemoval(CaseView before, CaseView after);

}  // namespace confute::internal
