// A harness in C, with a mutator and a crossover of its own. Only they know its two signatures.

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static uint32_t Digest(const uint8_t* data) {
  uint32_t digest = 1;
  for (int i = 0; i < 4; ++i) digest = (digest ^ digest >> 7) * 2654435761U + data[i];
  return digest;
}

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  if (max_size < 12) return size;
  for (int i = 0; i < 12; ++i) data[i] = (uint8_t)(seed >> i);
  memcpy(data, "mut8", 4);
  return 12;
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t* first, size_t first_size, const uint8_t* second,
                                 size_t second_size, uint8_t* out, size_t max_size, unsigned seed) {
  (void)second, (void)second_size, (void)seed;
  if (first_size < 12 || max_size < 12) return 0;
  memcpy(out, first, 12);
  memcpy(out + 4, "both", 4);
  return 12;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const int class = size >= 8 && Digest(data) == Digest((const uint8_t*)"mut8");  // Not C++.
  if (class && Digest(data + 4) == Digest((const uint8_t*)"both")) abort();
  return 0;
}
