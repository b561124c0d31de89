#include "solution.h"

int main() { return Solve<TreeRow<int64_t>>(); }
