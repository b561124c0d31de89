#include "engine/explain/untaken_branches.h"

#include <algorithm>
#include <utility>

#include "engine/choice/integers.h"

namespace confute::internal {
namespace {

// A constant that lies further off than this many times the number's spread is taken for a limit.
constexpr double kReachInSpreads = 4;

}  // namespace

void UntakenBranches::Add(const ComparisonLog& log) {
  if (!std::exchange(has_runs_, true)) {
    for (size_t i = 0; i < log.site_count(); ++i) {
      const ComparisonSite& site = log.site(i);
      last_comparison_ = site.address;
      if (site.left_is_constant && site.cases == nullptr) gaps_.try_emplace(site.address);
    }
  }
  for (auto entry = gaps_.begin(); entry != gaps_.end();) {
    const ComparisonSite* site = log.Find(entry->first);
    // The log keeps only some turns of a loop, so the others may have closed the gap.
    if (site == nullptr || site->count != 1) {
      entry = gaps_.erase(entry);
      continue;
    }
    const Operands operands = site->operands().front();
    const auto gap = static_cast<int64_t>(SignExtend(operands.right - operands.left, site->width));
    Gaps& gaps = (entry++)->second;
    gaps = {std::min(gaps.least, gap), std::max(gaps.most, gap), gaps.was_closed || gap == 0};
  }
}

bool UntakenBranches::Exist() const {
  return std::any_of(gaps_.begin(), gaps_.end(), [&](const auto& entry) {
    const auto& [address, gaps] = entry;
    if (gaps.was_closed) return false;
    // The log does not tell `<`, which has then gone both ways, from `==`, which has not.
    if (gaps.least < 0 && gaps.most > 0) return address == last_comparison_;
    const auto least = static_cast<double>(gaps.least);
    const auto most = static_cast<double>(gaps.most);
    return std::max(least, -most) <= kReachInSpreads * (most - least);
  });
}

}  // namespace confute::internal
