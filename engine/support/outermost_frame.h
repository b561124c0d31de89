// CONFUTE_OUTERMOST_FRAME(), at the start of a function, tells the unwinder that the function has
// no caller. An exception that reaches it finds no handler, and ends the process with its throw
// site still on the stack. The function must not be inlined.
#pragma once

#if defined(__x86_64__)
#define CONFUTE_OUTERMOST_FRAME() asm volatile(".cfi_undefined rip" ::: "memory")
#elif defined(__i386__)
#define CONFUTE_OUTERMOST_FRAME() asm volatile(".cfi_undefined eip" ::: "memory")
#elif defined(__aarch64__)
#define CONFUTE_OUTERMOST_FRAME() asm volatile(".cfi_undefined x30" ::: "memory")
#else
#include <exception>

#include "absl/cleanup/cleanup.h"

#define CONFUTE_OUTERMOST_FRAME()                         \
  const absl::Cleanup never_unwind_further = [] {         \
    if (std::uncaught_exceptions() > 0) std::terminate(); \
  }
#endif
