// Ctrl-C as a request to wrap up.
#pragma once

namespace confute::internal {

// From now on the first SIGINT or SIGTERM only sets a flag. A second one ends the process.
void CatchInterrupts();
bool IsInterrupted();
void ForgetInterrupt();

}  // namespace confute::internal
