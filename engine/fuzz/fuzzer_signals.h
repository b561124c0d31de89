// Intercepts signals before libFuzzer's handlers, which still write the report and the file.
#pragma once

#include <pthread.h>

#include "engine/fuzz/last_input.h"

namespace confute::internal {

// Call it before libFuzzer installs its handlers, so that they can be told from the program's own.
void NoteSignalsOfProgram();

// Call it once libFuzzer has installed them. A crash is then recorded before its report can hang,
// and a signal that the property causes is a failure. `has_ticks` says that libFuzzer's timer still
// runs.
void WatchSignals(LastInput& last_input, bool has_ticks);

// Gives the crash signals back to libFuzzer, whatever the property has done with them.
void RestoreCrashHandlers();

// Restores the program's own handlers in a child of the property, whose crashes libFuzzer must not
// report.
void DropCrashHandlers();

// Makes libFuzzer report a timeout on `thread`, if it has a handler for that.
void SendAlarm(pthread_t thread);

}  // namespace confute::internal
