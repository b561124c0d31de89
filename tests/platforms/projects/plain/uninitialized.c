// Two reads of memory that nothing has written, for MSan.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static volatile int seen;

int LLVMFuzzerInitialize(int* argc, char*** argv) {
  for (int i = 0; i < *argc; ++i) seen += (int)strlen((*argv)[i]);
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < 4) return 0;
  char* volatile const record = malloc(8);
  memcpy(record, data, size < 8 ? size : 8);
  if (memcmp(data, "LAST", 4) == 0 && record[7] == 'x') seen = 1;    // [branch]
  if (memcmp(data, "NAME", 4) == 0) seen = strnlen(record, 8) == 8;  // [string]
  if (data[0] == 'F') fclose(fopen("/dev/null", "w"));
  free(record);
  return 0;
}
