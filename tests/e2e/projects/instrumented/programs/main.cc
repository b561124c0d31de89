// Prints what each probe says.
#include <stdio.h>

#define NAME own_source
#include "../probe.h"

#define PROBE(name) extern "C" const char* name();
#include "probes.inc"
#undef PROBE

int main() {
#define PROBE(name) printf("%s: %s\n", #name, name());
  PROBE(own_source)
#include "probes.inc"
}
