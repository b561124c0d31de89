// A pass goes through the best case once, and proposes edits to the ShrinkState.
#pragma once

#include <confute/internal/property.h>

#include <string_view>
#include <vector>

#include "engine/shrink/shrink_state.h"

namespace confute::internal {

// What a pass may do to a case. Each scope includes those before it.
enum class PassScope {
  kNone,
  kRemoval,    // It only takes parts away.
  kStructure,  // It also changes the values that depend on those, or resets whole spans.
  kAny,
};

struct Pass {
  std::string_view name;
  void (*run)(ShrinkState& state);
  // A tier runs only when all earlier ones have nothing left to gain. Passes that shorten the case
  // come first, since they leave the others less to do.
  int tier;
  PassScope scope = PassScope::kAny;
  // A feature's pass runs just before this generic pass, or last in its tier if this is null.
  void (*before)(ShrinkState& state) = nullptr;
};

// The passes that features have for this property. See features/feature.h.
std::vector<Pass> PassesOfFeatures(const Property& property);

}  // namespace confute::internal
