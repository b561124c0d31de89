// Keeps standard output and error for the reports, whatever a program's set-up does with them.
#pragma once

namespace confute::internal {

// Call it before any of the user's code runs.
void SaveStandardStreams();

// Points the streams where they led at the start. Call it once set-up is over.
void TakeStandardStreams();

// Restores the redirections that set-up made. Call it before the property runs in this process.
void ReturnStandardStreams(bool with_error);

}  // namespace confute::internal
