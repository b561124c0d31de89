// Compiled as part of a user's program that links GoogleTest, and so with that program's version.

#include <confute/gtest.h>
