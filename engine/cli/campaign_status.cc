#include "engine/cli/campaign_status.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/algorithm/container.h"
#include "engine/fuzz/saved_failures.h"
#include "engine/report/totals_report.h"
#include "engine/support/error.h"
#include "engine/support/escape.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr Duration kRedrawInterval = std::chrono::milliseconds(500);
constexpr Duration kSaveInterval = std::chrono::seconds(1);
// In a log, the lines get rarer as the hunt goes on.
constexpr Duration kShortestLogInterval = std::chrono::seconds(1);
constexpr Duration kLongestLogInterval = std::chrono::minutes(1);
constexpr size_t kMaxPropertiesShown = 8;

}  // namespace

CampaignStatus::CampaignStatus(std::vector<Campaign*> campaigns)
    : campaigns_(std::move(campaigns)) {
  for (const Campaign* campaign : campaigns_) {
    if (campaign->is_resumed())
      Print(Format("confute: resuming {} after {}\n", campaign->property(),
                   FormatWork(campaign->totals())));
  }
  CountFailures();
}

Duration CampaignStatus::TakeElapsed() {
  const Clock::time_point now = Clock::now();
  return now - std::exchange(last_tick_, now);
}

void CampaignStatus::Update() {
  const Clock::time_point now = Clock::now();
  if (now - last_saved_ >= kSaveInterval) Save();
  const Duration interval =
      progress_.is_terminal()
          ? kRedrawInterval
          : std::clamp(last_shown_ - start_, kShortestLogInterval, kLongestLogInterval);
  if (now - last_shown_ < interval) return;
  progress_.Show(Describe(now), /*is_new_stage=*/true);
  last_shown_ = now;
}

void CampaignStatus::Print(std::string_view lines) {
  if (lines.empty()) return;
  progress_.Print(lines);
  if (lines.find(SavedFailures::kAnnouncement) != std::string_view::npos) CountFailures();
}

void CampaignStatus::Finish() {
  Save();
  progress_.Clear();
}

void CampaignStatus::CountFailures() {
  failures_ = new_failures_ = 0;
  for (Campaign* campaign : campaigns_) {
    std::set<std::string> all;
    std::set<std::string> recent;
    for (const Campaign::Found& found : campaign->Failures()) {
      all.insert(found.failure.id);
      if (found.is_new) recent.insert(found.failure.id);
    }
    failures_ += all.size();
    new_failures_ += recent.size();
  }
}

// The hunt is worth more than its totals, so it goes on if they cannot be saved.
void CampaignStatus::Save() {
  last_saved_ = Clock::now();
  try {
    for (Campaign* campaign : campaigns_) campaign->SaveTotals();
  } catch (const Error& error) {
    if (!std::exchange(has_warned_, true))
      progress_.Print(ForTerminal(Format("confute: warning: {}\n", error.what())));
  }
}

std::string CampaignStatus::Describe(Clock::time_point now) {
  Totals sum = {.time = campaigns_.size() == 1 ? campaigns_.front()->totals().time : now - start_,
                .counts = {},
                .history = {}};
  uint64_t new_runs = 0;
  for (const Campaign* campaign : campaigns_) {
    sum.counts.runs += campaign->totals().counts.runs;
    sum.counts.rejected += campaign->totals().counts.rejected;
    new_runs += campaign->new_runs();
  }
  const auto rate = static_cast<uint64_t>(
      static_cast<double>(new_runs - std::exchange(runs_when_shown_, new_runs)) /
      std::chrono::duration<double>(now - last_shown_).count());
  std::string text = Format("{}, {}", FormatWork(sum, rate), Count(failures_, "distinct failure"));

  std::vector<Campaign*> shown = campaigns_;
  std::erase_if(shown, [](const Campaign* each) { return each->totals().counts.edges == 0; });
  if (shown.size() > kMaxPropertiesShown) {
    absl::c_stable_sort(shown, [](const Campaign* a, const Campaign* b) {
      return a->totals().SinceLastGain() < b->totals().SinceLastGain();
    });
    shown.resize(kMaxPropertiesShown);
  }
  for (const Campaign* each : shown)
    text +=
        Format("{}{}{}", progress_.is_terminal() ? "\n  " : "; ",
               campaigns_.size() > 1 ? each->property() + ": " : "", FormatReach(each->totals()));
  return text;
}

}  // namespace confute::internal
