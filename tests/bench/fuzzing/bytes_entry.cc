// Entry points with no mutator, so that libFuzzer sees a property as AFL++ and honggfuzz do.

#include <cstddef>
#include <cstdint>

#include "engine/entry/plugin.h"

static constinit confute::internal::FuzzSession* session = nullptr;

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  session = &confute::internal::StartPlugin(*argc, *argv);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  session->TestOneInput({reinterpret_cast<const char*>(data), size});
  return 0;
}
