// The C++20 memory model: which events happen before which, and what an atomic may read.
//
// An atomic keeps its recent stores in modification order. A thread may go back in them as far as
// the last that it knows of, both to read one and to put its own just after it.
#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/container/node_hash_map.h"
#include "absl/numeric/int128.h"
#include "engine/threads/vector_clock.h"

namespace confute::internal {

using AtomicValue = absl::uint128;

struct AtomicStore {
  AtomicValue value;
  VectorClock released;
  // When each thread first wrote or read it. Whoever knows of that cannot go back past it.
  absl::InlinedVector<Epoch, 2> witnesses;
  uint32_t sequential_witness = UINT32_MAX;
  bool is_update = false;  // Nothing may come between it and the store that it read.
};

using StoreHistory = std::vector<AtomicStore>;

class MemoryModel {
 public:
  // Forgets all that has happened.
  void Reset(size_t threads);

  const VectorClock& ClockOf(ThreadId thread) const { return threads_[thread].now; }

  // What `from` has done so far happens before what `to` does next. That thread may be new.
  void Order(ThreadId from, ThreadId to);

  // The holders of a shared lock are not ordered among themselves.
  void Acquire(ThreadId thread, const volatile void* object, bool is_shared = false);
  void Release(ThreadId thread, const volatile void* object, bool is_shared = false);
  // For code that we cannot see into, and that may store to any atomic.
  void ReleaseToAllAtomics(ThreadId thread);

  // A linearizable call sees those that ended before it began, though it may still race with them.
  void BeginCall(ThreadId thread) { threads_[thread].now.See(ended_calls_); }
  void EndCall(ThreadId thread);

  void Fence(ThreadId thread, std::memory_order order);

  // `in_memory` shows whether something unseen has changed the atomic since its newest store.
  StoreHistory& StoresOf(const volatile void* atomic, AtomicValue in_memory);
  // The index of the oldest store that an operation may go back to.
  size_t OldestVisible(ThreadId thread, const StoreHistory& stores, std::memory_order order) const;
  void Read(ThreadId thread, AtomicStore& store, std::memory_order order);
  // Puts a store just after the one at `index`.
  void Write(ThreadId thread, StoreHistory& stores, size_t index, AtomicValue value,
             std::memory_order order, bool is_update);

 private:
  struct ThreadClocks {
    VectorClock now;
    VectorClock at_release_fence;
    VectorClock for_acquire_fence;
  };
  struct Object {
    VectorClock released;
    VectorClock released_by_sharers;
    StoreHistory stores;
  };

  void Witness(ThreadId thread, AtomicStore& store, std::memory_order order);

  std::vector<ThreadClocks> threads_;
  absl::node_hash_map<const volatile void*, Object> objects_;
  VectorClock released_unseen_;
  VectorClock ended_calls_;
  VectorClock sequential_fences_;
  uint32_t sequential_count_ = 0;
};

}  // namespace confute::internal
