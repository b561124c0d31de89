#include "engine/support/msan.h"

#include <utility>

#include "absl/base/config.h"
#include "engine/support/attributes.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
[[gnu::weak]] void __msan_scoped_disable_interceptor_checks();
[[gnu::weak]] void __msan_scoped_enable_interceptor_checks();
[[gnu::weak]] void __msan_unpoison(const volatile void* memory, size_t size);
[[gnu::weak]] void __msan_unpoison_param(size_t count);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace confute::internal {
namespace {

constexpr size_t kMostParameters = 8;  // Of any function that the engine calls in a harness.

// MSan only counts the calls, and so cannot be asked.
constinit thread_local MsanChecks::State msan_checks = MsanChecks::kOn;

// Returns the previous state.
MsanChecks::State SetMsanChecks(MsanChecks::State state) {
  if (!IsEngineHiddenFromMsan() || state == msan_checks) return state;
  if (state == MsanChecks::kOn) {
    Indirect(__msan_scoped_enable_interceptor_checks)();
    Indirect(__msan_unpoison_param)(kMostParameters);
  } else {
    Indirect(__msan_scoped_disable_interceptor_checks)();
  }
  return std::exchange(msan_checks, state);
}

}  // namespace

bool IsEngineHiddenFromMsan() {
#if defined(ABSL_HAVE_MEMORY_SANITIZER)
  return false;
#else
  return __msan_unpoison != nullptr;
#endif
}

MsanChecks::MsanChecks(State state) : previous_(SetMsanChecks(state)) {}

MsanChecks::~MsanChecks() { SetMsanChecks(previous_); }

void MarkInitialized(const void* memory, size_t size) {
  if (__msan_unpoison != nullptr) Indirect(__msan_unpoison)(memory, size);
}

}  // namespace confute::internal
