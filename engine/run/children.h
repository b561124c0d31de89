// Brings failures from the processes that a property forks to the process that runs the property.
#pragma once

#include "engine/failure/failure.h"

namespace confute::internal {

// Call it before any code that may fork, fixtures included. It forgets all earlier failures.
void WatchChildren();

// Whether this process was forked by a running case.
bool IsChildOfCase();

// Passes on a failure of this process, if the process that runs the cases is another. A failed
// check or a sanitizer's finding fails the case. A crash does not, since a death test wants one.
void SendToParent(const RawFailure& failure);

struct ChildNews {
  const RawFailure* failure = nullptr;  // Good until the next case.
  const char* doubt = nullptr;          // Why a child may have failed all the same.
};

// At the end of a case. Gives the children that it forked a moment to end.
ChildNews CollectChildren();

}  // namespace confute::internal
