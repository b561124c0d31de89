// Records the events of a run for its report. A trace is kept only in the run that a report is made
// from, and survives a crash.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace confute::internal {

// Stands for the property's own thread. The others count from 0, and have a column each.
inline constexpr size_t kMainThread = SIZE_MAX;
// One more column, for the threads that the code under test has started.
inline constexpr size_t kOtherThreads = SIZE_MAX - 1;

bool IsTracing();

// Adds a line. Does nothing unless IsTracing().
void Trace(size_t thread, std::string_view text);
// The same, and the report adds " at " and the innermost line of user code on the stack.
void TraceHere(size_t thread, std::string_view text);
// Adds to the last line.
void ExtendTrace(std::string_view text);
// Adds to a file that is saved beside the shrunk case, under its name and `extension`.
// Does nothing unless IsTracing().
void Attach(std::string_view extension, std::string_view text);
// Gives the property's document, to be saved as a plain file. With no `extension`, it gets that of
// the samples. Does nothing unless IsTracing().
void AttachDocument(std::string_view extension, std::string_view bytes);
// Notes a label of the running case. Does nothing unless IsTracing().
void TraceLabel(std::string_view label);

// The number of lines so far.
size_t TraceLength();
void ClearTrace();

}  // namespace confute::internal
