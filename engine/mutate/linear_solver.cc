#include "engine/mutate/linear_solver.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "engine/choice/integers.h"
#include "engine/mutate/prominent_nodes.h"
#include "engine/support/reservoir.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxProbedIntegers = 8;
constexpr uint64_t kLeastRangeToProbe = 64;
// Separates this file's novelty counts from integer matching's for the same address.
constexpr uint64_t kSlopeSalt = 0x510BE5;

int64_t GapOf(Operands operands, unsigned width) {
  return static_cast<int64_t>(SignExtend(operands.left - operands.right, width));
}

// The inverse of an odd number modulo 2^64, by Newton's method.
uint64_t Inverse(uint64_t odd) {
  uint64_t inverse = odd;
  for (int i = 0; i < 5; ++i) inverse *= 2 - odd * inverse;
  return inverse;
}

void PushMove(const HintContext& context, Hint::Action action, const Direction& direction,
              int64_t steps, bool follow = false) {
  if (steps == 0 || !CanMove(context.view, direction, steps)) return;
  context.hints.Push({.action = action,
                      .deserves_follow_up = follow,
                      .value = static_cast<uint64_t>(steps),
                      .direction = direction},
                     context.random);
}

void PushProbe(const HintContext& context, Direction direction) {
  if (!CanMove(context.view, direction, 1)) {
    direction.first_step = -direction.first_step;
    direction.second_step = -direction.second_step;
  }
  PushMove(context, Hint::Action::kProbe, direction, 1);
}

void PushSet(const HintContext& context, NodeId id, uint64_t bits, unsigned width) {
  const Node& node = context.view[id];
  const uint64_t value = node.Has(kSigned) ? SignExtend(bits, width) : Truncate(bits, width);
  if (InRange(node, value) && value != node.value)
    context.hints.Push({.node = id, .value = value}, context.random);
}

}  // namespace

bool CanMove(CaseView view, const Direction& direction, int64_t steps) {
  const auto stays_in_range = [&](NodeId id, int64_t step) {
    int64_t distance = 0;
    return id == kNoNode || (!__builtin_mul_overflow(step, steps, &distance) &&
                             InRange(view[id], view[id].value + static_cast<uint64_t>(distance)));
  };
  return stays_in_range(direction.first, direction.first_step) &&
         stays_in_range(direction.second, direction.second_step);
}

// Starts from the last site, since the deepest comparisons are the likeliest to guard new code.
void LinearSolver::Watch(const ComparisonLog& log, const HintContext& context,
                         bool wants_equalities) {
  const size_t limit = wants_equalities ? kMaxWatched : kMaxWatched * 3 / 4;
  for (size_t i = log.site_count(); i-- > 0 && watched_count_ < limit;) {
    const ComparisonSite& site = log.site(i);
    const auto slot = static_cast<uint8_t>(context.random.Below(site.operands().size()));
    Operands operands = site.kept[slot];
    if (const std::span labels = site.labels(); !labels.empty())
      operands.left = context.random.Pick(labels);
    if ((GapOf(operands, site.width) == 0) != wants_equalities) continue;
    const ComparisonCounts::Level level =
        wants_equalities ? ComparisonCounts::Level::kFamiliar
                         : context.counts.Count(Combine(site.address, kSlopeSalt), context.random);
    if (level == ComparisonCounts::Level::kStale) continue;
    watched_[watched_count_++] = {
        site.address, operands, slot, site.width, level == ComparisonCounts::Level::kNew,
        kNoNode,      0,        false};
  }
}

void LinearSolver::Plan(const ComparisonLog& log, const HintContext& context) {
  watched_count_ = 0;
  Reservoir<NodeId, kMaxProbedIntegers> integers{};
  OfferNodes(context.view, integers, context.random, [&](NodeId id) {
    const Node& node = context.view[id];
    if (node.kind != Kind::kInteger || node.Has(kUnstored) ||
        node.hi - node.lo < kLeastRangeToProbe)
      return;
    integers.Offer(id, context.random);
  });
  if (integers.empty()) return;
  Watch(log, context, /*wants_equalities=*/false);
  const bool has_new_site = std::any_of(watched_, watched_ + watched_count_,
                                        [](const Watched& watched) { return watched.is_new; });
  if (watched_count_ == 0 ||
      (!has_new_site && !context.counts.is_lenient && !context.random.OneIn(4)))
    return;
  Watch(log, context, /*wants_equalities=*/true);
  for (const NodeId id : integers) {
    // A division or a shift hides a step of one, so take a long step too.
    const uint64_t range = context.view[id].hi - context.view[id].lo;
    if (integers.size() <= kMaxProbedIntegers / 2)
      PushProbe(context,
                {.first = id, .first_step = static_cast<int64_t>(std::bit_floor(range / 8))});
    PushProbe(context, {.first = id, .first_step = 1});
  }
}

void LinearSolver::Observe(const Hint& probe, const ComparisonLog& log,
                           const HintContext& context) {
  for (Watched& watched : std::span(watched_, watched_count_)) {
    const ComparisonSite* site = log.Find(watched.address);
    if (site == nullptr || watched.slot >= site->operands().size()) continue;
    Operands now = site->kept[watched.slot];
    if (site->cases != nullptr) now.left = watched.operands.left;
    const int64_t gap = GapOf(watched.operands, watched.width);
    const int64_t slope =
        GapOf({static_cast<uint64_t>(GapOf(now, watched.width)), static_cast<uint64_t>(gap)},
              watched.width);
    if (slope == 0 || slope == INT64_MIN || gap == INT64_MIN) continue;
    if (gap == 0) {
      KeepEquality(watched, probe.direction, slope, context);
    } else {
      CloseGap(watched, probe.direction, slope, context);
    }
  }
}

void LinearSolver::KeepEquality(Watched& watched, const Direction& direction, int64_t slope,
                                const HintContext& context) {
  if (direction.second != kNoNode || std::abs(direction.first_step) != 1) return;
  slope *= direction.first_step;
  if (watched.first_integer == kNoNode) {
    watched.first_integer = direction.first;
    watched.first_slope = slope;
    return;
  }
  const int64_t divisor = std::gcd(slope, watched.first_slope);
  Direction along = {watched.first_integer, direction.first, slope / divisor,
                     -watched.first_slope / divisor};
  if (along.first > along.second)
    along = {along.second, along.first, along.second_step, along.first_step};
  PushProbe(context, along);
}

void LinearSolver::CloseGap(Watched& watched, const Direction& direction, int64_t slope,
                            const HintContext& context) {
  const int64_t gap = GapOf(watched.operands, watched.width);
  if (direction.second == kNoNode && std::abs(direction.first_step) != 1) {
    const long double steps =
        -static_cast<long double>(gap) * static_cast<long double>(direction.first_step) / slope;
    if (std::fabs(steps) < 0x1p63L)
      PushMove(context, Hint::Action::kMove, {.first = direction.first, .first_step = 1},
               static_cast<int64_t>(steps), watched.is_new);
    return;
  }
  if (direction.second == kNoNode) {
    const uint64_t value = context.view[direction.first].value;
    const unsigned width = std::min(watched.width, context.view[direction.first].width);
    const auto unit_slope = static_cast<uint64_t>(slope * direction.first_step);
    // An exclusive or looks like a slope of one, and a product may have wrapped around.
    if (std::abs(slope) == 1) {
      PushSet(context, direction.first, value ^ watched.operands.left ^ watched.operands.right,
              width);
    } else if (slope % 2 != 0 && gap % slope != 0) {
      PushSet(context, direction.first, value - static_cast<uint64_t>(gap) * Inverse(unit_slope),
              width);
    }
  }
  const int64_t steps = -gap / slope;
  if (direction.second == kNoNode && !CanMove(context.view, direction, steps)) {
    // Go as far as this integer can, and leave the rest to another.
    if (std::exchange(watched.has_gone_part_way, true)) return;
    const Node& node = context.view[direction.first];
    const uint64_t bound = (steps > 0) == (direction.first_step > 0) ? node.hi : node.lo;
    watched.has_gone_part_way = bound != node.value;
    if (watched.has_gone_part_way) {
      context.hints.Push({.deserves_follow_up = watched.is_new || context.counts.is_lenient,
                          .node = direction.first,
                          .value = bound},
                         context.random);
    }
    return;
  }
  if (steps != INT64_MAX) PushMove(context, Hint::Action::kMove, direction, steps + 1);
  PushMove(context, Hint::Action::kMove, direction, steps - 1);
  // If this leaves a remainder, the follow-up may find another integer to take it.
  PushMove(context, Hint::Action::kMove, direction, steps, watched.is_new);
}

}  // namespace confute::internal
