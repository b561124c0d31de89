#include "engine/run/races.h"

#include <atomic>
#include <cstdlib>

#include "engine/failure/sanitizers.h"
#include "engine/observe/comparisons.h"
#include "engine/observe/coverage.h"
#include "engine/run/execution.h"

namespace confute::internal {
namespace {

constinit std::atomic<const RawFailure*> noted_race = nullptr;

}  // namespace

void AllowRaces(const void* memory, size_t size) {
  if (AnnotateBenignRaceSized != nullptr && size != 0) {
    AnnotateBenignRaceSized(__FILE__, __LINE__, memory, size, "fuzzing feedback");
  }
}

void AllowRacesInFeedback() {
  AllowRaces(EdgeCounters().data(), EdgeCounters().size());
  AllowRaces(&comparison_log, sizeof(comparison_log));
  AllowRaces(&comparison_routing, sizeof(comparison_routing));
}

// Reports come one at a time, so two threads are never here at once.
void NoteRace(const RawFailure& failure) {
  if (noted_race.load(std::memory_order_relaxed) != nullptr) return;
  static RawFailure kept;
  kept = failure;
  kept.stack.Capture();
  noted_race.store(&kept, std::memory_order_release);
}

void FailIfRaced() {
  const RawFailure* failure = noted_race.load(std::memory_order_acquire);
  if (failure == nullptr) return;
  if (FailureHandler* handler = GetFailureHandler()) handler->OnFatal(*failure);
  std::abort();
}

}  // namespace confute::internal

// libFuzzer allocates in its signal handlers, and dozens of reports of that would bury a failure.
// This must be strong, or it would lose to the runtime's own.
#if defined(__has_feature) && !defined(CONFUTE_NO_SANITIZER_HOOKS)
#if __has_feature(thread_sanitizer)
extern "C" const char* __tsan_default_options() { return "report_signal_unsafe=0"; }
#endif
#endif
