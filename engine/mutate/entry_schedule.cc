#include "engine/mutate/entry_schedule.h"

#include <algorithm>
#include <utility>

#include "engine/observe/edge_set.h"

namespace confute::internal {
namespace {

constexpr double kLeastSaving = 1.1;
constexpr int kOtherCandidates = 2;
constexpr double kShare = 0.6;
constexpr double kIdleShare = 0.125;
// A pick that costs more than this many usual ones is kept that much less often.
constexpr double kSlowCost = 2;

}  // namespace

bool EntrySchedule::HasNewEdge(std::span<const uint8_t> counters) {
  if (unseen_.size() != counters.size()) {
    unseen_.assign(counters.size(), UINT8_MAX);
    owners_.resize(counters.size());
  }
  // With no early exit, the compiler vectorizes this.
  const uint8_t* const unseen = unseen_.data();
  uint8_t found = 0;
  for (size_t i = 0; i < counters.size(); ++i) found |= counters[i] & unseen[i];
  return found != 0;
}

bool EntrySchedule::Offer(const CaseCache& cache, CaseCache::Position position, uint64_t hash,
                          size_t size, std::span<const uint8_t> counters) {
  const bool has_new_edge = HasNewEdge(counters);
  if (unused_.empty()) {
    unused_.push_back(static_cast<uint32_t>(entries_.size()));
    entries_.emplace_back();
  }
  const uint32_t index = unused_.back();
  Entry entry = {position, hash,      static_cast<uint32_t>(size), cache.CostOf(position),
                 0,        UINT64_MAX};
  for (const uint32_t edge : ReachedEdges(counters)) {
    if (std::exchange(unseen_[edge], 0) == 0) {
      Entry& owner = entries_[owners_[edge]];
      // A small saving is not worth the loss of what was learned about the old entry.
      if (entry.cost * kLeastSaving >= owner.cost && cache.At(owner.position)) continue;
      entry.spent = std::min(entry.spent, owner.spent);
      if (--owner.edges == 0) {
        std::erase(current_, owners_[edge]);
        unused_.push_back(owners_[edge]);
      }
    }
    owners_[edge] = index;
    ++entry.edges;
  }
  if (entry.edges == 0) return false;
  if (has_new_edge) {
    entry.spent = 0;
    runs_at_new_edge_ = runs_;
  }
  entries_[index] = entry;
  std::erase(unused_, index);
  current_.push_back(index);
  return has_new_edge;
}

bool EntrySchedule::ShouldReplace(uint32_t cost, Random& random) const {
  if (cost == 0) return false;
  if (cost * random.Fraction() > kSlowCost * usual_cost_) return true;
  // Edges may tell little about a program, so the share falls while no new ones are found.
  return random.Fraction() < (is_finding_edges() ? kShare : kIdleShare);
}

const EntrySchedule::Entry* EntrySchedule::Pick(const CaseCache& cache, Random& random) {
  if (current_.empty()) return nullptr;
  // The one that would then have the least spent wins, among a recent entry and a few of any age.
  const auto spent = [&](const Entry& entry) { return entry.spent + cache.CostOf(entry.position); };
  Entry* best = &entries_[current_[current_.size() - 1 - random.SmallUpTo(current_.size() - 1)]];
  for (int i = 0; i < kOtherCandidates; ++i) {
    Entry& other = entries_[random.Pick(current_)];
    if (spent(other) < spent(*best)) best = &other;
  }
  const uint32_t cost = cache.CostOf(best->position);
  if (cost == 0) return nullptr;  // It has left the cache, and comes back when libFuzzer picks it.
  best->spent += cost;
  // This follows the median.
  usual_cost_ = usual_cost_ == 0 ? cost : usual_cost_ * (cost > usual_cost_ ? 1.01 : 0.99);
  return best;
}

}  // namespace confute::internal
