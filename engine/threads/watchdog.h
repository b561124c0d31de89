// Reports stuck threads. One that blocks in a way that the scheduler cannot see keeps its turn, so
// no other can ever release it. The watchdog turns that into a set-up error, which names the call.
#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>

#include "engine/failure/failure.h"

namespace confute::internal {

// Ends the process, since other threads may be partway through their work.
[[noreturn]] void FailInThread(RawFailure& failure);
// The same, for a deadlock or a livelock. `details` has a line for each stuck thread.
[[noreturn]] void FailAsStuck(FailureKind kind, std::string_view cause, std::string_view details);

class Watchdog {
 public:
  // Starts the watchdog's thread, unless this process already has one.
  void Start();

  // Watches the calling thread. `has_interrupted` says that another could go on.
  void Watch(bool has_interrupted);
  void Pause() { thread_.store(0, std::memory_order_relaxed); }

  void NoteProgress() {
    progress_.store(progress_.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  }

 private:
  [[noreturn]] void Poll();

  bool is_started_ = false;
  std::atomic<int> thread_ = 0;
  std::atomic<bool> has_interrupted_ = false;
  std::atomic<uint64_t> progress_ = 0;
};

extern constinit Watchdog watchdog;

}  // namespace confute::internal
