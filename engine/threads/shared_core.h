// Keeps the scheduled threads on one core. Only one of them runs at a time, and passing the turn to
// another core takes several times as long.
#pragma once

#include <sched.h>

#include <chrono>
#include <optional>

#include "engine/support/clock.h"

namespace confute::internal {

class SharedCore {
 public:
  // Pins the calling thread, and so those that it starts, until Leave.
  void Enter();
  void Leave();
  // Pins the calling thread, unless `core` says that it is there already.
  void Follow(int& core) const;

  int core() const { return core_; }
  // The cores that the thread had before Enter. Nothing outside a schedule.
  const std::optional<cpu_set_t>& allowed() const { return allowed_; }

 private:
  void MoveIfCrowded(const cpu_set_t& allowed);

  std::optional<cpu_set_t> allowed_;
  int core_ = -1;
  Clock::time_point last_check_;
  std::chrono::microseconds used_at_check_{};
};

}  // namespace confute::internal
