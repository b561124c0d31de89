#include <confute/internal/stage_model.h>

#include <algorithm>

#include "engine/support/format.h"
#include "engine/support/random.h"

namespace confute::internal {

void Digest::Add(uint64_t number) { value_ = Mix(Combine(value_, number)); }
void Digest::Add(std::string_view text) { value_ = HashBytes(text, value_); }

size_t EventFields::IndexOf(const void* field) const {
  const void* const* const end = addresses_ + kind_.fields.size();
  const void* const* const found = std::find(addresses_, end, field);
  if (found == end)
    ReportMisuse(Format("{}::Fill may draw only the event's own fields, each whole", kind_.name));
  return static_cast<size_t>(found - addresses_);
}

const Label* EventFields::NameIfFree(const void* field) const {
  const size_t index = IndexOf(field);
  return (free_fields_ >> index & 1) != 0 ? &kind_.fields[index] : nullptr;
}

}  // namespace confute::internal
