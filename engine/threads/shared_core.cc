#include "engine/threads/shared_core.h"

#include <sys/resource.h>

#include <utility>

#include "engine/support/random.h"

namespace confute::internal {

void SharedCore::Enter() {
  if (allowed_) return;
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof(allowed), &allowed) != 0) return;
  if (core_ < 0 || !CPU_ISSET(core_, &allowed)) core_ = sched_getcpu();
  MoveIfCrowded(allowed);
  allowed_ = allowed;
  int none = -1;
  Follow(none);
}

void SharedCore::Leave() {
  if (allowed_) sched_setaffinity(0, sizeof(*allowed_), &*allowed_);
  allowed_.reset();
}

void SharedCore::Follow(int& core) const {
  if (std::exchange(core, core_) == core_ || core_ < 0) return;
  cpu_set_t only{};
  CPU_SET(core_, &only);
  sched_setaffinity(0, sizeof(only), &only);
}

// The kernel cannot balance pinned threads, so leave a core that gives us too little of its time.
void SharedCore::MoveIfCrowded(const cpu_set_t& allowed) {
  using std::chrono::microseconds;
  const Clock::time_point now = Clock::now();
  if (now - last_check_ < std::chrono::milliseconds(50)) return;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const microseconds used = std::chrono::seconds(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                            microseconds(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
  const bool is_first = last_check_ == Clock::time_point();
  if (!is_first && 4 * (used - used_at_check_) < 3 * (now - last_check_)) {
    Random random(now.time_since_epoch().count());
    for (int core = 0, seen = 0; core < CPU_SETSIZE; ++core) {
      if (CPU_ISSET(core, &allowed) && random.OneIn(++seen)) core_ = core;
    }
  }
  last_check_ = now;
  used_at_check_ = used;
}

}  // namespace confute::internal
