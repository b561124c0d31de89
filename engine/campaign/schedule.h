// Shares the time of a campaign among its properties.
#pragma once

#include <cstddef>
#include <span>

#include "engine/campaign/totals.h"

namespace confute::internal {

struct Contender {
  const Totals* totals;
  bool has_had_turn;  // In this run.
  unsigned running_jobs;
};

// How long a property keeps a job, if the campaign is to take `total`.
Duration LengthOfTurn(Duration total, size_t properties, unsigned jobs);

// Each gets one turn first. After that, the sooner one has last gained and the less time it has
// had, the sooner it is next. `contenders` is not empty.
size_t ChooseNext(std::span<const Contender> contenders, Duration turn);

}  // namespace confute::internal
