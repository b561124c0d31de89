// Hooks the ways in which a property can end the process, to tell the failure handler first.
//
// None of this takes a signal or the sanitizers' death callback away from libFuzzer, which needs
// them to write its crash file.
#pragma once

#include <csignal>

#include "engine/failure/failure.h"

namespace confute::internal {

// Hooks std::terminate and exit, and gives signal handlers a stack with room for a report. The
// hooks for assert, _exit, _Exit and the sanitizers are in force in any program that calls this.
void InstallFatalHooks();

// Gives the calling thread such a stack, for as long as the process lasts.
void UseOwnSignalStack();

// Installs a handler that runs on that stack.
void SetSignalHandler(int signal, void (*handler)(int, siginfo_t*, void*));

// Has `callback` called once as this process ends, in any way that the hooks can see.
void SetExitCallback(void (*callback)());

// Captures the stack and hands the failure to the failure handler, if there is one.
void ReportFatal(RawFailure& failure);

// That is standard error, unless `log_path` names a file. It allocates nothing, since that could
// set off a second report of ThreadSanitizer's, which would wait for the first.
void WriteToSanitizerLog(const char* line);

}  // namespace confute::internal
