#include <cstdio>

#include "codec.h"

int main() { std::puts(Encode("a").c_str()); }
