#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size >= 11 && memcmp(data, "open sesame", 11) == 0) abort();
  return 0;
}
