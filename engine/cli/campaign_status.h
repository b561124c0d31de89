// Shows how a hunt is going, and saves its totals now and then.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "engine/campaign/campaign.h"
#include "engine/report/progress.h"

namespace confute::internal {

class CampaignStatus {
 public:
  explicit CampaignStatus(std::vector<Campaign*> campaigns);

  // Returns the time since the last call.
  Duration TakeElapsed();
  // Call it often. It shows and saves only when that is due.
  void Update();
  // Writes lines of a fuzzer's log, which stay.
  void Print(std::string_view lines);
  // Saves the totals, and takes the status off the terminal.
  void Finish();

  // How many different failures this run has found.
  size_t new_failures() const { return new_failures_; }

 private:
  void CountFailures();
  void Save();
  std::string Describe(Clock::time_point now);

  std::vector<Campaign*> campaigns_;
  Progress progress_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_tick_ = start_;
  Clock::time_point last_saved_ = start_;
  Clock::time_point last_shown_ = start_;
  uint64_t runs_when_shown_ = 0;
  size_t failures_ = 0;
  size_t new_failures_ = 0;
  bool has_warned_ = false;
};

}  // namespace confute::internal
