// Attributes that keep the branches in our headers out of the fuzzer's coverage, and that keep
// sanitizers from reporting our own code.
#pragma once

// Coverage is added after inlining, so a function with branches must not be inlined into the user's
// code. UNCOVERED forbids inlining. Use UNCOVERED_INLINE for a function that has no branches, or
// that only other uncovered functions call.
#if defined(__clang__)
#define CONFUTE_INTERNAL_UNCOVERED __attribute__((no_sanitize("coverage"), noinline))
#define CONFUTE_INTERNAL_UNCOVERED_INLINE __attribute__((no_sanitize("coverage")))
#else
#define CONFUTE_INTERNAL_UNCOVERED
#define CONFUTE_INTERNAL_UNCOVERED_INLINE
#endif

// For code with no branches, which can be inlined without adding edges to its caller.
#define CONFUTE_INTERNAL_ALWAYS_INLINE __attribute__((always_inline))

// For our code that runs on a scheduled thread. Its memory accesses must not switch threads.
#define CONFUTE_INTERNAL_UNSCHEDULED __attribute__((no_sanitize("thread")))

// For code that refers to the fields of a struct that may be packed, without reading them.
#define CONFUTE_INTERNAL_UNALIGNED __attribute__((no_sanitize("alignment")))
