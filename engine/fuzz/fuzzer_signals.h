// Sees signals on their way to libFuzzer's handlers, which still write the report and the file.
#pragma once

#include <pthread.h>

#include "engine/fuzz/last_input.h"

namespace confute::internal {

// Call it before libFuzzer installs its handlers, so that they can be told from the program's own.
void NoteSignalsOfProgram();

// Call it after. A crash is then noted before its report can get stuck, and a signal that the
// property brings on itself is a failure. `has_ticks` says that libFuzzer's timer still runs.
void WatchSignals(LastInput& last_input, bool has_ticks);

// Gives the crash signals back to libFuzzer, whatever the property has done with them.
void RestoreCrashHandlers();

// For a child of the property's, whose crashes are not libFuzzer's to report.
void DropCrashHandlers();

// Has libFuzzer report a timeout on `thread`, if that takes signals.
void SendAlarm(pthread_t thread);

}  // namespace confute::internal
