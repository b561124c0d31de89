// Falls within a few thousand runs only if the mutator hears of every comparison.

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

void Knock(const uint8_t* data, size_t size) {
  uint64_t code;
  if (size < 19 || memcmp(data, "open sesame", 11) != 0) return;
  memcpy(&code, data + 11, 8);
  if (code == 0x3837363534333231) abort();  // [door]
}
