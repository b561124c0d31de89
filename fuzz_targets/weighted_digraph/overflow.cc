// Wrong: the sum may need more than 32 bits.

#include "solution.h"

int main() { return Solve<uint32_t>(Dijkstra); }
