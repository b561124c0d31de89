// Keeps our headers' branches out of the fuzzer's coverage, and false alarms out of its reports.
#pragma once

// Coverage is added after inlining, so code with branches must also stay out of its callers.
#if defined(__clang__)
#define CONFUTE_INTERNAL_UNCOVERED __attribute__((no_sanitize("coverage"), noinline))
#define CONFUTE_INTERNAL_UNCOVERED_INLINE __attribute__((no_sanitize("coverage")))
#else
#define CONFUTE_INTERNAL_UNCOVERED
#define CONFUTE_INTERNAL_UNCOVERED_INLINE
#endif

// For code with no branches, which costs a caller no coverage.
#define CONFUTE_INTERNAL_ALWAYS_INLINE __attribute__((always_inline))

// For code of ours that runs within a scheduled call, whose accesses are no scheduling points.
#define CONFUTE_INTERNAL_UNSCHEDULED __attribute__((no_sanitize("thread")))

// For code that refers to the fields of a struct that may be packed, without reading them.
#define CONFUTE_INTERNAL_UNALIGNED __attribute__((no_sanitize("alignment")))
