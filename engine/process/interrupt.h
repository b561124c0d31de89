// Handles the signals that would end a command before it has saved its results.
#pragma once

namespace confute::internal {

// From now on the first SIGINT or SIGTERM only sets a flag. A second one ends the process.
void CatchInterrupts();
bool IsInterrupted();
void ForgetInterrupt();

// Undoes CatchInterrupts, in a process that goes on to run libFuzzer.
void ReleaseInterrupts();

// From now on a write to a closed pipe, or past the limit on file size, only fails.
void SurviveFailedWrites();
// Undoes that for pipes, in a process that goes on to run the code under test.
void DieOfBrokenPipes();

}  // namespace confute::internal
