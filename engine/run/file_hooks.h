// Stands in front of the C library's functions that make or look at files, to tell CaseFiles.
//
// The definitions are weak, so a program's own come first.
#pragma once

namespace confute::internal {

// A sanitizer's interceptors come first too. This has them call ours in the library's place.
void InstallFileHooks();

}  // namespace confute::internal
