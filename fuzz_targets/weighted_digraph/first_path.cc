// Wrong: a vertex keeps the first distance that is found for it.

#include "solution.h"

int main() { return Solve<uint64_t>(Dijkstra</*kMayImprove=*/false>); }
