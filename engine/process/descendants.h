// Measures and ends the descendants of this process, including those that have detached from it.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace confute::internal {

// Returns zero if the process is gone.
uint64_t ResidentBytesOf(pid_t pid);

// Counts descendants at any depth, except zombies.
size_t CountLiveDescendants(pid_t ancestor);

struct TreeUsage {
  std::chrono::nanoseconds cpu_time{};
  uint64_t largest_resident_bytes = 0;  // Not their sum, since forks share their pages.
  bool is_runnable = false;             // Whether any thread of any of them is.
};

// Adds up the usage of all descendants.
TreeUsage MeasureDescendants();

// While one exists, orphans below this process become its children and not init's.
class Reaper {
 public:
  Reaper();
  Reaper(const Reaper&) = delete;
  Reaper& operator=(const Reaper&) = delete;
  ~Reaper();

  // The constructor does this too.
  void SparePresentChildren();
  // The children that are not spared.
  std::vector<pid_t> NewChildren() const;
  // Kills and reaps those and all their descendants. The destructor does this too.
  void EndDescendants() const;

 private:
  std::vector<pid_t> spared_;  // A shell may leave us children, as for `> >(tee log)`.
};

}  // namespace confute::internal
