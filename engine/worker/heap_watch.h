// Finds a worker's leaks and oversized allocations, in builds whose sanitizer tracks the heap.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/failure/failure.h"

namespace confute::internal {

// From now on an allocation of `limit` bytes or more is a fatal failure. Zero means no limit.
void WatchHeap(size_t limit);

// The number of allocations minus that of frees. A run that does not raise it has not leaked.
int64_t LiveAllocations();

// Zeroes the stack beyond its caller's frame, where a stale pointer would make a leaked block look
// reachable. Call it straight after a run, since a new frame would keep such pointers in its
// uninitialized bytes.
void WipeDeadFrames();

// Scans the heap, which takes milliseconds. If it finds a leak, it fills in `failure`.
bool FindLeak(RawFailure& failure);

}  // namespace confute::internal
