// The least that a FuzzedDataProvider harness can take to build.

#include <fuzzer/FuzzedDataProvider.h>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  [[maybe_unused]] const FuzzedDataProvider data(bytes, size);
  return 0;
}
