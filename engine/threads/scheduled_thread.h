// A real thread, which runs only while the scheduler gives it the turn.
#pragma once

#include <confute/internal/scheduler.h>
#include <pthread.h>
#include <semaphore.h>

#include <array>
#include <cerrno>
#include <optional>

#include "engine/schedule/decision.h"
#include "engine/threads/own_memory.h"
#include "engine/threads/spin_detector.h"
#include "engine/threads/trace_folder.h"
#include "engine/threads/virtual_clock.h"

namespace confute::internal {

class Turn {
 public:
  Turn() { sem_init(&semaphore_, /*pshared=*/0, /*value=*/0); }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

  void Give() { sem_post(&semaphore_); }
  void Await() {
    const int error = errno;  // The thread may be about to read errno after a failed call.
    int cancel_state = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    while (sem_wait(&semaphore_) != 0) {
    }
    pthread_setcancelstate(cancel_state, nullptr);
    errno = error;
  }

 private:
  sem_t semaphore_;
};

struct Awaited {
  Resource resource;
  const void* object;
  WaitMode mode = WaitMode::kForever;
  VirtualClock::Duration deadline{};
};

// A state machine's call, which has switches of its own.
class ScheduledCall {
 public:
  virtual void ReachPoint(Action action, const void* place) = 0;

 protected:
  ~ScheduledCall() = default;
};

struct ScheduledThread {
  ThreadId id() const { return position.thread; }

  Turn turn;
  pthread_t handle{};
  int system_id = 0;
  int core = -1;
  OwnMemory memory;
  std::optional<size_t> column;  // Its number in a state machine, while it makes parallel calls.
  uint32_t call_index = 0;
  uint64_t point_in_call = 0;
  ScheduledCall* call = nullptr;  // Set during any call of a state machine.

  bool is_finished = false;
  bool is_partway = true;  // A machine's thread is not, between its calls.
  std::optional<Awaited> awaited;
  const void* wanted_alone = nullptr;  // A shared lock that it is trying to get for itself.
  // How long it may go on once the case's own thread is done. See ThreadScheduler::Settle.
  int32_t patience = 0;

  ThreadPosition position;
  uint32_t unnumbered_run = 0;
  Action next_action = Action::kBegin;
  const volatile void* next_object = nullptr;
  const void* next_place = nullptr;
  std::array<const volatile void*, 4> recent_objects = {};  // Of its operations, the latest first.
  SpinDetector spin;
  TraceFolder trace;
};

}  // namespace confute::internal
