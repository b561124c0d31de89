// An example's race, looked for by threads that run freely. The build names the example.

#include EXAMPLE

CONFUTE_PROPERTY(Freely, (const MACHINE::Parallel& program)) {
  program.RunFreely([] { return SYSTEM(); }, {.repeats = 1});
}
