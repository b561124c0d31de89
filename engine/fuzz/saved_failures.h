// --keep_going: what the fuzzing processes of one hunt have found. It lies in shared memory, since
// a crash ends one process and the next must know what to pass over.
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
  // Whether an input that has just failed adds to those that are kept: it is among the first of its
  // failure, or the run's counters show an edge that those did not reach, and so perhaps a new
  // cause.
  bool IsWorthKeeping(const RawFailure& failure);
  // Throws Error if it cannot be saved.
  void Keep(std::string_view input, const std::string& folder);
  // A line that says that the hunt goes on, once for each failure.
  static constexpr std::string_view kAnnouncement = "confute: going on, though ";
  std::string Announcement(std::string_view property, const RawFailure& raw,
                           std::string_view input);
  // The failures that were announced, each with its first file.
  std::vector<SeenFailure> Announced(const std::string& folder) const;
  std::vector<std::string> Files(const std::string& folder) const;

  // An input of the corpus that crashes would otherwise end every process at its start.
  void Ban(std::string_view input);
  bool IsBanned(std::string_view input) const;

  bool is_last_worth_keeping = false;  // Of the input that ended a process.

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
