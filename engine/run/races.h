// Turns a report of ThreadSanitizer's into a failure. Otherwise the program would go on after it.
#pragma once

#include <cstddef>

#include "engine/failure/failure.h"

namespace confute::internal {

// Tells ThreadSanitizer, if it is there, that threads may write this memory at once.
void AllowRaces(const void* memory, size_t size);
// The same for the counters and logs that instrumentation writes.
void AllowRacesInFeedback();

// Keeps the first failure for later. While ThreadSanitizer reports, it holds locks that looking up
// symbols and starting a process would wait for.
void NoteRace(const RawFailure& failure);

// Ends the process with the noted failure, if there is one.
void FailIfRaced();

}  // namespace confute::internal
