// Runs a property in another process, so that this one survives any failure.
//
// A worker lives until it crashes, so a pass or a failed check costs no fork. Choices reach shared
// memory as they are drawn, and failures come back as raw addresses.
#pragma once

#include <functional>
#include <memory>

#include "engine/run/runner.h"

namespace confute::internal {

// Start runners early, since each keeps a copy of this process as it is at that time. This and the
// runner's methods throw Error when processes cannot be made. `on_wait` is called every few
// milliseconds while the runner waits for a worker, and must not run a case.
std::unique_ptr<Runner> StartRunner(const Property& property, const MemoryLimits& limits = {},
                                    std::function<void()> on_wait = nullptr);

// In a worker, the RunMemory::scratch of its runner.
Scratch& ScratchOfWorker();

}  // namespace confute::internal
