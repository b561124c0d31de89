#include "gens/machines/kept_results.h"

#include <confute/ref.h>

#include <algorithm>
#include <utility>

#include "engine/support/format.h"

namespace confute::internal {
namespace {

constinit KeptResults* current_results = nullptr;

KeptResults& CurrentResults() {
  if (current_results == nullptr) ReportMisuse("a result has a value only in a command's Run");
  return *current_results;
}

void Release(const KeptResults::Slot& slot) {
  if (slot.value != nullptr) slot.destroy(slot.value);
}

}  // namespace

KeptResults::KeptResults() : outer_(std::exchange(current_results, this)) {}

KeptResults::~KeptResults() {
  if (kept_ > 0) {
    const auto end = std::partition(slots_.begin(), slots_.end(),
                                    [](const Slot& slot) { return slot.value != nullptr; });
    std::sort(slots_.begin(), end,
              [](const Slot& a, const Slot& b) { return a.serial > b.serial; });
    std::for_each(slots_.begin(), end, Release);
  }
  current_results = outer_;
}

void KeptResults::Keep(uint8_t id, Slot slot) {
  slot.serial = kept_.fetch_add(1, std::memory_order_relaxed);
  Release(std::exchange(slots_[id], slot));
}

void KeepResult(uint8_t id, uint32_t type, void* value, void (*destroy)(void*)) {
  CurrentResults().Keep(id, {value, destroy, type});
}

void* KeptResult(uint8_t id, uint32_t type) {
  const KeptResults::Slot& slot = CurrentResults()[id];
  if (slot.type != type) {
    ReportMisuse(Format("a command uses the result {{.id = {}}}, which no command has Set", id));
  }
  return slot.value;
}

}  // namespace confute::internal
