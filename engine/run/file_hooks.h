// Hooks the C library's functions that make or look at files, to tell CaseFiles about each call.
//
// The definitions are weak, so a program's own take precedence.
#pragma once

namespace confute::internal {

// A sanitizer's interceptors take precedence too. This makes them call the hooks in place of the
// library's functions.
void InstallFileHooks();

}  // namespace confute::internal
