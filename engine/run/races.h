// Makes a report of ThreadSanitizer's a failure. By itself, it would print one and go on.
#pragma once

#include <cstddef>

#include "engine/failure/failure.h"

namespace confute::internal {

// Tells ThreadSanitizer, if it is there, that threads may write this memory at once.
void AllowRaces(const void* memory, size_t size);
// The same for what instrumented code writes behind the program's back.
void AllowRacesInFeedback();

// Keeps the first failure for later. While ThreadSanitizer reports, it holds locks that looking up
// symbols and starting a process would wait for.
void NoteRace(const RawFailure& failure);

// Ends the process with the noted failure, if there is one.
void FailIfRaced();

}  // namespace confute::internal
