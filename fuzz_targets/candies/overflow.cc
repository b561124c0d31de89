// Wrong: a score may need more than 32 bits, but only that of thousands of candies.

#include "solution.h"

int main() { return Solve<TreeRow<int32_t>>(); }
