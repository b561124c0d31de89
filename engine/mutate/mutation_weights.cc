#include "engine/mutate/mutation_weights.h"

#include <algorithm>
#include <cmath>

#include "engine/support/error.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

// Each update multiplies the recent counts by this, for a half-life of about 140,000 runs.
constexpr double kDecay = 0.98;
// Finds are rare, so each mutation starts as if it had made this many at the average rate.
constexpr double kPriorFinds = 3;
// Weights stay within these factors, since a mutation that has found nothing yet may do so later.
constexpr double kLeastFactor = 0.3;
constexpr double kMostFactor = 4;

}  // namespace

MutationWeights::MutationWeights(const Property& property)
    : mutations_(MutationsOfFeatures(property)), cross_overs_(CrossOversOfFeatures(property)) {
  cross_overs_.push_back(CrossWith);
  mutations_.insert(mutations_.begin(), std::begin(kMutations), std::end(kMutations));
  if (mutations_.size() > kCrossOver) throw Error("there are more mutations than ids for them");
}

std::string_view MutationWeights::NameOf(MutationId id) const {
  if (id < kCrossOver) return id < mutations_.size() ? mutations_[id].name : "";
  constexpr std::string_view kNames[] = {"cross_over", "comparison", "lengthen",
                                         "repair",     "probe",      "recording"};
  static_assert(kCrossOver + std::size(kNames) == kMutationIds);
  return kNames[id - kCrossOver];
}

void MutationWeights::Disable(std::string_view name) {
  MutationId id = 0;
  while (id < kRecording && NameOf(id) != name) ++id;
  if (id == kRecording) throw Error(Format("no mutation is named {}", name));
  tallies_[id].is_enabled = false;
}

void MutationWeights::Consider(CaseView view) {
  bool has_changed = false;
  for (size_t id = 0; id < mutations_.size(); ++id) {
    if (tallies_[id].has_suited || !mutations_[id].suits(view)) continue;
    tallies_[id].has_suited = has_changed = true;
    least_size_limit_ = std::max(least_size_limit_, mutations_[id].least_size_limit);
  }
  if (has_changed) Update();
}

void MutationWeights::CountFind(MutationId id, double reward) {
  ++tallies_[id].finds;
  tallies_[id].recent_reward += reward;
}

void MutationWeights::Update() {
  tries_since_update_ = 0;
  const std::span tallies = std::span(tallies_).first(mutations_.size());
  double all_tries = 1;
  double all_reward = 0;
  for (Tally& tally : tallies) {
    tally.recent_tries =
        kDecay * tally.recent_tries + static_cast<double>(tally.tries - tally.tries_at_update);
    tally.tries_at_update = tally.tries;
    all_tries += tally.recent_tries;
    all_reward += tally.recent_reward *= kDecay;
  }

  std::array<double, kCrossOver> weights{};
  double total = 0;
  for (size_t id = 0; id < tallies.size(); ++id) {
    if (!tallies[id].is_enabled || !tallies[id].has_suited) continue;
    const double expected = all_reward * tallies[id].recent_tries / all_tries;
    const double factor = (tallies[id].recent_reward + kPriorFinds) / (expected + kPriorFinds);
    total += weights[id] = mutations_[id].weight * std::clamp(factor, kLeastFactor, kMostFactor);
  }
  double reached = 0;
  size_t filled = 0;
  for (size_t id = 0; id < tallies.size() && total > 0; ++id) {
    reached += weights[id];
    const auto end =
        static_cast<size_t>(std::lround(reached / total * static_cast<double>(table_.size())));
    for (; filled < end; ++filled) table_[filled] = static_cast<MutationId>(id);
  }
}

}  // namespace confute::internal
