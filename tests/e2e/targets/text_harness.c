// A raw harness that appends its inputs to the file "seen", and has one bug in an object.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  FILE* file = fopen("seen", "a");
  fwrite(data, 1, size, file);
  fputc(0, file);
  fclose(file);
  int depth = 0;
  for (size_t i = 0; i < size; ++i) {
    depth += (data[i] == '[') - (data[i] == ']');
    if (depth == 2 && data[0] == '{' && getenv("HAS_BUG") != NULL) abort();
  }
  return 0;
}
