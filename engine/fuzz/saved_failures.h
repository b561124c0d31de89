// Records the failures that a hunt with --keep_going has found. It lies in shared memory, since a
// crash ends one fuzzing process and the next must know what to skip.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/diagnose/seen_failure.h"
#include "engine/failure/failure.h"

namespace confute::internal {

class SavedFailures {
 public:
  // Whether to save an input that has just failed. That is so for the first few of each failure,
  // and for one that reached an edge which those did not, since it may have another cause.
  bool IsWorthKeeping(const RawFailure& failure);
  // Throws Error if it cannot be saved.
  void Keep(std::string_view input, const std::string& folder);
  // Announcement returns a line that starts with this the first time it sees a failure, and else
  // "".
  static constexpr std::string_view kAnnouncement = "confute: going on, though ";
  std::string Announcement(std::string_view property, const RawFailure& raw,
                           std::string_view input);
  // The failures that were announced, each with its first file.
  std::vector<SeenFailure> Announced(const std::string& folder) const;
  std::vector<std::string> Files(const std::string& folder) const;

  // Makes later processes skip an input. One in the corpus would otherwise crash each at its start.
  void Ban(std::string_view input);
  bool IsBanned(std::string_view input) const;

  bool is_last_worth_keeping = false;  // Refers to the input that ended a process.

 private:
  static constexpr size_t kMaxKept = 10'000;
  static constexpr size_t kMaxAnnounced = 32;

  struct FirstOfFailure {
    RawFailure failure;
    CrashFileName file;
  };

  size_t kept_count_ = 0;
  CrashFileName kept_[kMaxKept];
  size_t announced_count_ = 0;
  FirstOfFailure announced_[kMaxAnnounced];
  // These are indexed by hash.
  uint8_t inputs_by_failure_[size_t{1} << 16];
  bool is_announced_[size_t{1} << 16];
  bool is_edge_known_[size_t{1} << 24];
  uint64_t banned_[size_t{1} << 20];
};

}  // namespace confute::internal
