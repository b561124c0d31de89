#include "gens/machines/kept_results.h"

#include <confute/ref.h>

#include <utility>

#include "engine/support/format.h"

namespace confute::internal {
namespace {

constinit KeptResults* current_results = nullptr;

KeptResults::Slot& SlotOf(uint8_t id) {
  if (current_results == nullptr) ReportMisuse("a result has a value only in a command's Run");
  return (*current_results)[id];
}

void Release(const KeptResults::Slot& slot) {
  if (slot.value != nullptr) slot.destroy(slot.value);
}

}  // namespace

KeptResults::KeptResults() : outer_(std::exchange(current_results, this)) {}

KeptResults::~KeptResults() {
  for (const Slot& slot : slots_) Release(slot);
  current_results = outer_;
}

void KeepResult(uint8_t id, uint32_t type, void* value, void (*destroy)(void*)) {
  Release(std::exchange(SlotOf(id), {value, destroy, type}));
}

void* KeptResult(uint8_t id, uint32_t type) {
  const KeptResults::Slot& slot = SlotOf(id);
  if (slot.type != type) {
    ReportMisuse(Format("a command uses the result {{.id = {}}}, which no command has Set", id));
  }
  return slot.value;
}

}  // namespace confute::internal
