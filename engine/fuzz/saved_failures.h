// Records the failures that a hunt with --keep_going has found. It lies in shared memory, since a
// crash ends one fuzzing process and the next must know what to skip.
#pragma once

#include <climits>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/campaign/campaign.h"
#include "engine/failure/failure.h"

namespace confute::internal {

class SavedFailures {
 public:
  // Crash files go to `subfolder` of `out`, and their records to the campaign.
  void SetFolders(const Campaign& campaign, const std::string& out, std::string_view subfolder);

  // Whether to save an input that has just failed. That is so for the first few of each failure,
  // and for one that reached an edge which those did not, since it may have another cause.
  bool IsWorthKeeping(const RawFailure& failure);
  // Throws Error if it cannot be saved.
  void Keep(std::string_view input, const Failure& failure);
  bool has_kept_any() const { return kept_count_ > 0; }
  // Announcement returns a line that starts with this the first time it sees a failure, and else
  // "".
  static constexpr std::string_view kAnnouncement = "confute: going on, though ";
  std::string Announcement(std::string_view property, Failure failure);

  // Makes later processes skip an input. One in the corpus would otherwise crash each at its start.
  void Ban(std::string_view input);
  bool IsBanned(std::string_view input) const;

  bool is_last_worth_keeping = false;  // Refers to the input that ended a process.

 private:
  static constexpr size_t kMaxKept = 10'000;

  FixedText<PATH_MAX> out_folder_;
  FixedText<PATH_MAX> subfolder_;
  FixedText<PATH_MAX> record_folder_;
  size_t kept_count_ = 0;
  // These are indexed by hash.
  uint8_t inputs_by_failure_[size_t{1} << 16];
  bool is_announced_[size_t{1} << 16];
  bool is_edge_known_[size_t{1} << 24];
  uint64_t banned_[size_t{1} << 20];
};

}  // namespace confute::internal
