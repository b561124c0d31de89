// The smallest useful property: dividing one int by another must not go wrong. It needs no check,
// because a crash or a sanitizer's report is a failure too.

#include <confute/confute.h>

// Keeps the compiler from dropping the division.
void Use(int value) { [[maybe_unused]] volatile int sink = value; }

CONFUTE_PROPERTY(Divides, (int x, int y)) { Use(x / y); }
