// Brings threads that were started before any case, as by a fixture, under the scheduler.
//
// Such a thread runs freely until a case begins. Then it is woken from its wait, as if spuriously,
// and stops in that hook until the scheduler gives it the turn.
#pragma once

#include <pthread.h>

#include <cstddef>
#include <cstdint>
#include <memory>

#include "engine/threads/scheduled_thread.h"

namespace confute::internal {

class FreeThread {
 public:
  // Call it before the thread starts, which must then call Attach.
  static FreeThread* Make();
  void Attach(const void* frame);
  // For a thread that has ended, or did not start.
  void Destroy();

  // Says how to wake the thread, until it is called with neither.
  void SetWait(pthread_cond_t* condition, const uint32_t* futex);
  // For a thread that has only ever slept. libFuzzer has one.
  void SetIdle(bool is_idle);

  bool is_wanted() const;
  // Returns true once the thread has its first turn, or false if it is wanted no longer.
  bool TryToEnterSchedule();

  // Adds all that answer in time to the running scheduler. Returns how many stay outside it.
  static size_t ScheduleAll();
  static bool AreAnyNew();

 private:
  enum class State : uint8_t { kNew, kIdle, kScheduled, kOutside };

  State state_ = State::kNew;
  const void* frame_ = nullptr;
  pthread_cond_t* condition_ = nullptr;
  const uint32_t* futex_ = nullptr;
  std::shared_ptr<ScheduledThread> scheduled_;
};

}  // namespace confute::internal
