#include "engine/campaign/schedule.h"

#include <algorithm>
#include <tuple>

namespace confute::internal {
namespace {

constexpr Duration kShortestTurn = std::chrono::milliseconds(100);
// A job has to start and load its corpus for each turn.
constexpr Duration kLongestTurn = std::chrono::seconds(60);
constexpr size_t kTurnsPerProperty = 4;
// One that keeps gaining gets about this many times the time of one that has stopped.
constexpr int kAdvantageOfGaining = 10;

}  // namespace

Duration LengthOfTurn(Duration total, size_t properties, unsigned jobs) {
  return std::clamp<Duration>(
      total / (kTurnsPerProperty * properties) * std::min<size_t>(jobs, properties), kShortestTurn,
      kLongestTurn);
}

size_t ChooseNext(std::span<const Contender> contenders, Duration turn) {
  const auto rank = [&](const Contender& each) {
    const Duration claim = each.totals->SinceLastGain() + each.totals->time / kAdvantageOfGaining;
    return std::tuple(each.has_had_turn,
                      (claim + each.running_jobs * turn) * (1 + each.running_jobs));
  };
  return std::min_element(
             contenders.begin(), contenders.end(),
             [&](const Contender& a, const Contender& b) { return rank(a) < rank(b); }) -
         contenders.begin();
}

}  // namespace confute::internal
