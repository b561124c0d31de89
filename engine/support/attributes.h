// Compiler attributes that the engine uses.
#pragma once

// Turns off ASan's and UBSan's checks, for code that reads the program's memory and for loops over
// all edge counters. MSan stays on, since it must see what the code writes.
#define CONFUTE_UNCHECKED __attribute__((no_sanitize("address", "undefined")))
