// The atomic operations of a scheduled thread, each with its choice of the store that it meets.
#pragma once

#include <atomic>
#include <cstddef>
#include <optional>

#include "absl/functional/function_ref.h"
#include "engine/threads/scheduler.h"

namespace confute::internal {

// Memory always holds the newest store, for the sake of code that we cannot see into.
class AtomicMemory {
 public:
  virtual AtomicValue Load() const = 0;
  virtual bool Replace(AtomicValue old, AtomicValue value) const = 0;

  const volatile void* address;
  size_t size;

 protected:
  AtomicMemory(const volatile void* atomic, size_t bytes) : address(atomic), size(bytes) {}
  ~AtomicMemory() = default;
};

struct AtomicOperation {
  Action action;
  std::memory_order order;
  // The order of a load, or of a compare-exchange that fails.
  std::memory_order order_if_unchanged = order;
  bool may_fail_spuriously = false;
  const void* place;
};

struct AtomicResult {
  AtomicValue old;
  bool has_written;
};

// For a weak compare-exchange.
bool FailsSpuriously(ThreadScheduler& scheduler);

// `change` gives what to write after a value, or nothing if the operation only reads it.
AtomicResult RunAtomically(ThreadScheduler& scheduler, const AtomicMemory& memory,
                           const AtomicOperation& operation,
                           absl::FunctionRef<std::optional<AtomicValue>(AtomicValue)> change);

}  // namespace confute::internal
