// Follows a stage's script once: makes its choices, and applies its events to a state.
#pragma once

#include <any>
#include <optional>

#include "gens/stages/plan.h"

namespace confute::internal {

// As a generator. An event that is not valid is left out, so that the rest keep their meaning
// when an earlier one is deleted. In a trace, a `heading` takes the place of the stage's name.
void DrawStage(const Stage& stage, Source& source, std::any& state, std::string_view heading = {});

struct Rejection {
  const EventKind* event;
  Refusal refusal;

  // "Add's precondition: the level is taken".
  std::string Describe() const;
};

// As a candidate for a suite, which an invalid event ends. Random choices get a few more tries.
std::optional<Rejection> TryStage(const Stage& stage, Source& source, std::any& state);

}  // namespace confute::internal
