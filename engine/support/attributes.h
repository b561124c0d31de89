// Ways to steer the compiler.
#pragma once

// Turns off the sanitizers' checks, for code that reads the program's memory and for loops over all
// edge counters.
#define CONFUTE_UNCHECKED __attribute__((no_sanitize("address", "memory", "undefined")))

namespace confute::internal {

// Call ASan's and MSan's functions through this. OSS-Fuzz takes a program that has even one direct
// call of them for a build with that sanitizer.
template <class Function>
Function* Indirect(Function* function) {
  Function* const volatile hidden = function;
  return hidden;
}

}  // namespace confute::internal
