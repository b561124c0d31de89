// Finds a worker's leaks and oversized allocations, in builds whose sanitizer tracks the heap.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/failure/failure.h"

namespace confute::internal {

// From now on an allocation of `limit` bytes or more is a fatal failure. Zero means no limit.
void WatchHeap(size_t limit);

// Allocations less frees. A run that leaves this as it was has not leaked.
int64_t LiveAllocations();

// Zeroes the stack beyond its caller's frame, where a stale pointer would make its block look
// reachable. Call it straight after a run: a deeper frame would hold such pointers in its unset
// bytes.
void WipeDeadFrames();

// Scans the heap, which takes milliseconds. Returns whether it found a leak, described in
// `failure`.
bool FindLeak(RawFailure& failure);

}  // namespace confute::internal
