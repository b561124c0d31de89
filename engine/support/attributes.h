#pragma once

// For code that reads memory which is not ours to check, and for loops over all edge counters.
// MSan must still see what it writes.
#define CONFUTE_UNCHECKED __attribute__((no_sanitize("address", "undefined")))
