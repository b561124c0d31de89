#include "engine/features/bytes/checksum_sites.h"

#include <algorithm>

#include "absl/algorithm/container.h"

namespace confute::internal {
namespace {

// A trial succeeds on this many different sums. It fails if they come too seldom or too late.
constexpr size_t kSumsToConfirm = 12;
constexpr uint32_t kMismatchesPerSum = 6;
constexpr uint32_t kMaxIdlePatches = 1;
constexpr uint64_t kRunsPerTrial = 20'000;
constexpr uint8_t kMaxTrials = 4;

constexpr double kMostRepaired = 15.0 / 16;
constexpr double kLeastRepaired = 1.0 / 32;
constexpr double kPriorRepairFinds = 2;

// A computed operand that is no larger than the case is probably a size or a position. Sums of one
// byte are known by those of their values that are larger.
bool LooksLikeSum(const Patch& patch, size_t case_size) {
  return !patch.is_copy && patch.computed > case_size;
}

}  // namespace

ChecksumSites::~ChecksumSites() {
  for (auto& [address, site] : sites_) SetState(address, site, State::kDropped);
}

void ChecksumSites::SetState(uintptr_t address, Site& site, State state) {
  if (site.state != State::kDropped) comparison_routing.watched.Remove(address);
  if (state != State::kDropped) comparison_routing.watched.Add(address);
  site.state = state;
  site.mismatches = site.idle_patches = 0;
  site.sums.clear();
}

void ChecksumSites::FindSuspects(CaseView view, const ComparisonLog& log, uint64_t runs) {
  const auto may_be_tried = [&](uintptr_t address) {
    // A loop's bound is unequal many times, and a search compares with many words.
    const ComparisonSite* integers = log.Find(address);
    const auto is_unequal = [](Operands pair) { return pair.left != pair.right; };
    const auto is_here = [&](const TextComparison& text) { return text.address == address; };
    if ((integers != nullptr ? absl::c_count_if(integers->operands(), is_unequal)
                             : absl::c_count_if(log.texts(), is_here)) > 1) {
      return false;
    }
    const auto known = sites_.find(address);
    if (known == sites_.end()) return true;
    const Site& site = known->second;
    return site.state == State::kDropped && site.trials < kMaxTrials &&
           runs > 2 * site.trial_start + kRunsPerTrial;
  };
  const size_t case_size = view.text.size() + view.size();
  AnyMismatch(log, [&](const Mismatch& mismatch) {
    const uint64_t larger = std::max(mismatch.integers.left, mismatch.integers.right);
    if ((mismatch.left.empty() && larger <= case_size) || !may_be_tried(mismatch.site))
      return false;
    const auto looks_like_sum = [&](const Patch& patch) { return LooksLikeSum(patch, case_size); };
    if (absl::c_none_of(FindPatches(view, mismatch), looks_like_sum)) return false;
    Site& site = sites_[mismatch.site];
    SetState(mismatch.site, site, State::kOnTrial);
    ++site.trials;
    site.trial_start = runs;
    return false;
  });
}

void ChecksumSites::EndOldTrials(uint64_t runs) {
  for (auto& [address, site] : sites_) {
    if (site.state == State::kOnTrial && runs > site.trial_start + kRunsPerTrial)
      SetState(address, site, State::kDropped);
  }
}

bool ChecksumSites::IsConfirmed(uintptr_t address) const {
  const auto known = sites_.find(address);
  return known != sites_.end() && known->second.state == State::kConfirmed;
}

bool ChecksumSites::ShouldRepair(uintptr_t address, double usual_yield, Random& random) {
  const auto known = sites_.find(address);
  if (known == sites_.end()) return false;
  Site& site = known->second;
  if (site.state == State::kOnTrial &&
      ++site.mismatches > kMismatchesPerSum * (site.sums.size() + 1))
    SetState(address, site, State::kDropped);
  if (site.state != State::kConfirmed) return site.state == State::kOnTrial;
  const double share = (static_cast<double>(site.finds) + kPriorRepairFinds) /
                       (usual_yield * static_cast<double>(site.runs) + kPriorRepairFinds);
  return random.Fraction() < std::clamp(share, kLeastRepaired, kMostRepaired);
}

void ChecksumSites::CountPatch(const Patch& patch, size_t case_size, bool has_changed_edges) {
  Site& site = sites_[patch.site];
  if (site.state != State::kOnTrial) return;
  if (!has_changed_edges) {
    if (++site.idle_patches > kMaxIdlePatches) SetState(patch.site, site, State::kDropped);
  } else if (LooksLikeSum(patch, case_size) && !absl::c_linear_search(site.sums, patch.computed)) {
    site.sums.push_back(patch.computed);
    if (site.sums.size() == kSumsToConfirm) SetState(patch.site, site, State::kConfirmed);
  }
}

}  // namespace confute::internal
