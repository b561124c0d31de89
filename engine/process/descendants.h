// Measures and ends the processes below this one, however they have tried to get away.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace confute::internal {

std::vector<pid_t> ChildrenOf(pid_t parent);

// Those that have not ended, down to any depth.
size_t CountLiveDescendants(pid_t ancestor);

struct TreeUsage {
  std::chrono::nanoseconds cpu_time{};
  uint64_t largest_resident_bytes = 0;  // Not their sum, since forks share their pages.
  bool is_runnable = false;             // Any thread of any of them.
};

// Of all descendants together.
TreeUsage MeasureDescendants();

// While one exists, orphans below this process become its children and not init's.
class Reaper {
 public:
  Reaper();
  Reaper(const Reaper&) = delete;
  Reaper& operator=(const Reaper&) = delete;
  ~Reaper();

  void SparePresentChildren();

  // Kills and reaps every other descendant that came after the Reaper.
  void EndDescendants() const;

 private:
  std::vector<pid_t> spared_;  // A shell may have left us its own, as for `> >(tee log)`.
};

}  // namespace confute::internal
