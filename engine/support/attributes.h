#pragma once

// For the few loops that run over whole cases or all counters on every input. Memory errors and
// undefined behaviour are not looked for in them; MSan must still see what they write.
#define CONFUTE_UNCHECKED __attribute__((no_sanitize("address", "undefined")))
