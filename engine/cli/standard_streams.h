// Keeps standard output and error for the reports, whatever a program's set-up does with them.
#pragma once

namespace confute::internal {

// Call it before any of the user's code runs.
void SaveStandardStreams();

// Once set-up is over: the streams lead where they did at the start.
void TakeStandardStreams();

// Before the property runs in this process: those that set-up had moved lead where it wanted.
void ReturnStandardStreams(bool with_error);

}  // namespace confute::internal
