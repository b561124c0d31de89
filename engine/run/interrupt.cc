#include "engine/run/interrupt.h"

#include <csignal>

namespace confute::internal {
namespace {

volatile std::sig_atomic_t was_interrupted = 0;

}  // namespace

void CatchInterrupts() {
  struct sigaction action {};
  action.sa_handler = [](int /*signal*/) { was_interrupted = 1; };
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

bool IsInterrupted() { return was_interrupted != 0; }
void ForgetInterrupt() { was_interrupted = 0; }

}  // namespace confute::internal
