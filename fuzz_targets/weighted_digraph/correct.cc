#include "solution.h"

int main() { return Solve<uint64_t>(Dijkstra); }
