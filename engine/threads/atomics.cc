#include "engine/threads/atomics.h"

#include <confute/internal/trace.h>

#include <algorithm>
#include <string>

#include "absl/container/inlined_vector.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

// An atomic's type is unknown, so this guesses whether it is signed or a pointer.
std::string TextOfAtomic(AtomicValue value, size_t size) {
  const uint64_t low = absl::Uint128Low64(value);
  if (absl::Uint128High64(value) != 0)
    return Format("{:#x}{:016x}", absl::Uint128High64(value), low);
  if (size == 4 && low > INT32_MAX) return Format("{}", static_cast<int32_t>(low));
  if (low <= UINT32_MAX) return Format("{}", low);
  return ~low <= INT32_MAX ? Format("{}", static_cast<int64_t>(low)) : Format("{:#x}", low);
}

std::string DescribeStaleAccess(const StoreHistory& stores, size_t index, size_t size,
                                Action action, bool writes) {
  const std::string newest = TextOfAtomic(stores.back().value, size);
  if (action == Action::kStore)
    return Format("stores out of order, so that the atomic keeps the earlier store of {},", newest);
  return Format("{} the stale value {}, though the newest is {},", writes ? "updates" : "reads",
                TextOfAtomic(stores[index].value, size), newest);
}

}  // namespace

bool FailsSpuriously(ThreadScheduler& scheduler) {
  if (scheduler.Choose(Decision::Topic::kSpurious, 2) == 0) return false;
  if (IsTracing()) scheduler.TraceEvent("fails a weak compare-exchange spuriously");
  return true;
}

AtomicResult RunAtomically(ThreadScheduler& scheduler, const AtomicMemory& memory,
                           const AtomicOperation& operation,
                           absl::FunctionRef<std::optional<AtomicValue>(AtomicValue)> change) {
  scheduler.OfferSwitch(operation.action, memory.address, operation.place);
  const ThreadId thread = scheduler.running().id();
  MemoryModel& model = scheduler.memory();
  const auto check = [&](MemoryAccess::Type type) {
    scheduler.Check({type, memory.address, memory.size, operation.place});
  };
  while (true) {
    StoreHistory& stores = model.StoresOf(memory.address, memory.Load());
    const size_t newest = stores.size() - 1;
    const size_t oldest_to_write = model.OldestVisible(thread, stores, operation.order);
    const size_t oldest_to_read =
        operation.order == operation.order_if_unchanged
            ? oldest_to_write
            : model.OldestVisible(thread, stores, operation.order_if_unchanged);
    absl::InlinedVector<size_t, 8> options = {newest};
    for (size_t index = newest; index-- > std::min(oldest_to_write, oldest_to_read);) {
      if (change(stores[index].value) ? index >= oldest_to_write && !stores[index + 1].is_update
                                      : index >= oldest_to_read)
        options.push_back(index);
    }
    const size_t index = options[scheduler.Choose(Decision::Topic::kStore, options.size())];
    const AtomicValue old = stores[index].value;
    std::optional<AtomicValue> value = change(old);
    if (value && operation.may_fail_spuriously && FailsSpuriously(scheduler)) value.reset();
    // It fails only if a thread outside the schedule has just written.
    if (value && index == newest && !memory.Replace(old, *value)) continue;

    if (index != newest) {
      scheduler.coverage().NoteStaleAccess(operation.place);
      if (IsTracing()) {
        scheduler.TraceEvent(
            DescribeStaleAccess(stores, index, memory.size, operation.action, value.has_value()));
      }
    }
    const bool reads = operation.action != Action::kStore;
    if (reads)
      model.Read(thread, stores[index], value ? operation.order : operation.order_if_unchanged);
    check(value ? MemoryAccess::Type::kAtomicWrite : MemoryAccess::Type::kAtomicRead);
    if (value) model.Write(thread, stores, index, *value, operation.order, /*is_update=*/reads);
    if (value && *value != old) scheduler.NoteProgress();
    return {old, value.has_value()};
  }
}

}  // namespace confute::internal
