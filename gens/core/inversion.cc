#include <confute/internal/inversion.h>

#include "engine/support/format.h"

namespace confute::internal {

bool RefuseUncopyable(ChoiceList& out) {
  return out.Refuse(
      "a value of its type cannot be copied, so its generator cannot be run backwards");
}

bool RequireSize(size_t size, SizeRange range, ChoiceList& out) {
  if (size >= range.min && size <= range.max) return true;
  return out.Refuse(size < range.min
                        ? Format("its size, {}, is below min_size, {}", size, range.min)
                        : Format("its size, {}, is above max_size, {}", size, range.max));
}

bool RefuseWithinElement(size_t index, ChoiceList& out) {
  return out.RefuseWithin(Format("[{}]", index));
}

}  // namespace confute::internal
