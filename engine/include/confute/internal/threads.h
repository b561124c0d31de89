// Runs calls on several threads: one at a time as a schedule says, or all at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace confute {

// When `thread` reaches this point of this call, `next` runs in its place. All count from 0. Point
// 0 lies before the call begins, and each later one before an access, a lock or a yield.
struct Switch {
  uint32_t thread = 0;
  uint32_t call = 0;
  uint32_t point = 0;
  uint32_t next = 0;
};

namespace internal {

inline constexpr size_t kMaxThreads = 16;

class ThreadWork {
 public:
  virtual size_t ThreadCount() const = 0;
  virtual size_t CallCount(size_t thread) const = 0;

  // These three follow each other on the thread itself. Only Call has scheduling points.
  virtual void Begin(size_t thread, size_t call) = 0;
  virtual void Call(size_t thread, size_t call) = 0;
  virtual void End(size_t thread, size_t call) = 0;

 protected:
  ~ThreadWork() = default;
};

// Thread 0 runs first. When a thread ends or must wait, or `next` cannot run, the turn goes to the
// following one that can. Each switch is taken at most once, and several for one point in their
// order. One whose point is never reached does nothing. A deadlock or livelock fails the case.
void RunScheduled(ThreadWork& work, std::span<const Switch> switches);

// While one exists, each schedule continues from the one before: it knows which locks are still
// held, and its virtual clock goes on.
class ScheduleSeries {
 public:
  ScheduleSeries();
  ScheduleSeries(const ScheduleSeries&) = delete;
  ScheduleSeries& operator=(const ScheduleSeries&) = delete;
  ~ScheduleSeries();

 private:
  bool has_begun_;
};

// Runs one call on the property's own thread under the scheduler, so that an endless wait in it is
// reported as a deadlock.
void RunAlone(void (*call)(const void*), const void* context);
template <class Call>
void RunAlone(const Call& call) {
  RunAlone([](const void* erased) { (*static_cast<const Call*>(erased))(); }, &call);
}

// Starts the threads at the same moment with no scheduler, and waits for them all.
void RunFreely(ThreadWork& work);

}  // namespace internal
}  // namespace confute
