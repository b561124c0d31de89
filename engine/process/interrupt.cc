#include "engine/process/interrupt.h"

#include <csignal>
#include <initializer_list>

namespace confute::internal {
namespace {

volatile std::sig_atomic_t was_interrupted = 0;

void NoteInterrupt(int /*signal*/) { was_interrupted = 1; }

// Unlike SIG_IGN, a handler is not inherited across exec.
void DoNothing(int /*signal*/) {}

// Leaves alone a handler that the code under test has set.
void ReplaceHandler(int signal, sighandler_t expected, sighandler_t replacement) {
  struct sigaction action {};
  if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == expected)
    std::signal(signal, replacement);
}

}  // namespace

void CatchInterrupts() {
  struct sigaction action {};
  action.sa_handler = NoteInterrupt;
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

bool IsInterrupted() { return was_interrupted != 0; }
void ForgetInterrupt() { was_interrupted = 0; }

void ReleaseInterrupts() {
  for (const int signal : {SIGINT, SIGTERM}) ReplaceHandler(signal, NoteInterrupt, SIG_DFL);
}

void SurviveFailedWrites() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) ReplaceHandler(signal, SIG_DFL, DoNothing);
}

void DieOfBrokenPipes() { ReplaceHandler(SIGPIPE, DoNothing, SIG_DFL); }

}  // namespace confute::internal
