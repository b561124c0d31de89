#include "engine/threads/memory_model.h"

#include <algorithm>
#include <utility>

namespace confute::internal {
namespace {

// An atomic keeps at least this many of its stores.
constexpr size_t kKeptStores = 32;

bool Acquires(std::memory_order order) {
  return order != std::memory_order_relaxed && order != std::memory_order_release;
}

bool Releases(std::memory_order order) { return order >= std::memory_order_release; }

}  // namespace

void MemoryModel::Reset(size_t threads) {
  threads_.assign(threads, {});
  for (ThreadId thread = 0; thread < threads; ++thread) threads_[thread].now.Tick(thread);
  objects_.clear();
  released_unseen_ = ended_calls_ = sequential_fences_ = {};
  sequential_count_ = 0;
}

void MemoryModel::Order(ThreadId from, ThreadId to) {
  if (to >= threads_.size()) threads_.resize(to + 1);
  threads_[to].now.Join(threads_[from].now);
  for (const ThreadId thread : {from, to}) threads_[thread].now.Tick(thread);
}

void MemoryModel::Acquire(ThreadId thread, const volatile void* object, bool is_shared) {
  const auto found = objects_.find(object);
  if (found == objects_.end()) return;
  const auto& [released, released_by_sharers, stores] = found->second;
  VectorClock& now = threads_[thread].now;
  now.Join(released);
  if (!is_shared) now.Join(released_by_sharers);
  if (!stores.empty()) now.Join(stores.back().released);
}

void MemoryModel::Release(ThreadId thread, const volatile void* object, bool is_shared) {
  Object& entry = objects_[object];
  VectorClock& now = threads_[thread].now;
  (is_shared ? entry.released_by_sharers : entry.released).Join(now);
  if (!entry.stores.empty()) entry.stores.back().released.Join(now);
  now.Tick(thread);
}

void MemoryModel::ReleaseToAllAtomics(ThreadId thread) {
  released_unseen_.Join(threads_[thread].now);
  threads_[thread].now.Tick(thread);
}

void MemoryModel::EndCall(ThreadId thread) {
  ended_calls_.See(threads_[thread].now);
  threads_[thread].now.Tick(thread);
}

void MemoryModel::Fence(ThreadId thread, std::memory_order order) {
  auto& [now, at_release_fence, for_acquire_fence] = threads_[thread];
  if (Acquires(order)) now.Join(for_acquire_fence);
  if (order == std::memory_order_seq_cst) {
    now.See(sequential_fences_);
    now.SeeSequential(sequential_count_);
    sequential_fences_.See(now);
  }
  if (!Releases(order)) return;
  at_release_fence = now;
  now.Tick(thread);
}

StoreHistory& MemoryModel::StoresOf(const volatile void* atomic, AtomicValue in_memory) {
  Object& object = objects_[atomic];
  StoreHistory& stores = object.stores;
  if (!stores.empty() && stores.back().value == in_memory) return stores;
  // Assume the most of whatever wrote the value, since less could raise a false alarm.
  VectorClock released = object.released;
  released.Join(released_unseen_);
  if (!stores.empty()) {
    for (ThreadId thread = 0; thread < threads_.size(); ++thread) {
      released.Join(threads_[thread].now);
      threads_[thread].now.Tick(thread);
    }
  }
  stores.clear();
  stores.push_back({.value = in_memory, .released = std::move(released), .witnesses = {}});
  return stores;
}

size_t MemoryModel::OldestVisible(ThreadId thread, const StoreHistory& stores,
                                  std::memory_order order) const {
  const VectorClock& now = threads_[thread].now;
  const bool is_sequential = order == std::memory_order_seq_cst;
  const auto is_seen = [&](Epoch witness) {
    return now.Sees(witness) || (is_sequential && sequential_fences_.Sees(witness));
  };
  size_t index = stores.size() - 1;
  for (; index > 0; --index) {
    const AtomicStore& store = stores[index];
    if (is_sequential ? store.sequential_witness <= sequential_count_
                      : now.SeesSequential(store.sequential_witness))
      break;
    if (std::any_of(store.witnesses.begin(), store.witnesses.end(), is_seen)) break;
  }
  return index;
}

void MemoryModel::Witness(ThreadId thread, AtomicStore& store, std::memory_order order) {
  if (order == std::memory_order_seq_cst && store.sequential_witness == UINT32_MAX)
    store.sequential_witness = ++sequential_count_;
  const auto is_own = [&](Epoch witness) { return witness.thread == thread; };
  if (std::none_of(store.witnesses.begin(), store.witnesses.end(), is_own))
    store.witnesses.push_back(threads_[thread].now.EpochOf(thread));
}

void MemoryModel::Read(ThreadId thread, AtomicStore& store, std::memory_order order) {
  ThreadClocks& clocks = threads_[thread];
  (Acquires(order) ? clocks.now : clocks.for_acquire_fence).Join(store.released);
  Witness(thread, store, order);
}

void MemoryModel::Write(ThreadId thread, StoreHistory& stores, size_t index, AtomicValue value,
                        std::memory_order order, bool is_update) {
  ThreadClocks& clocks = threads_[thread];
  AtomicStore store = {.value = value,
                       .released = Releases(order) ? clocks.now : clocks.at_release_fence,
                       .witnesses = {},
                       .is_update = is_update};
  if (is_update) store.released.Join(stores[index].released);  // The release sequence goes on.
  Witness(thread, store, order);
  if (Releases(order)) clocks.now.Tick(thread);
  stores.insert(stores.begin() + static_cast<ptrdiff_t>(index) + 1, std::move(store));
  if (stores.size() > 2 * kKeptStores) stores.erase(stores.begin(), stores.begin() + kKeptStores);
}

}  // namespace confute::internal
