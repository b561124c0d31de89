// The functions that a fuzzing engine looks for. This file is linked as an object: the engines
// refer to the optional ones weakly, and would pass over them in an archive.

#include <cerrno>
#include <cstddef>
#include <cstdint>

#include "engine/cli/standard_streams.h"
#include "engine/entry/plugin.h"

namespace {

using confute::internal::AsBuffer;
using confute::internal::AsText;

constinit confute::internal::FuzzSession* session = nullptr;

[[gnu::constructor(101)]] void BeforeUserCode() { confute::internal::SaveStandardStreams(); }

}  // namespace

extern "C" {

int LLVMFuzzerInitialize(int* argc, char*** argv) {
  session = &confute::internal::StartPlugin(*argc, *argv);
  return 0;
}

// Always returns zero, since honggfuzz takes anything else for a crash.
int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (session == nullptr) [[unlikely]] {
    // Some replay drivers know only this function.
    int argc = 1;
    char** argv = &program_invocation_name;
    LLVMFuzzerInitialize(&argc, &argv);
  }
  session->TestOneInput(AsText(data, size));
  return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  return session->Mutate(AsText(data, size), AsBuffer(data, max_size), seed);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t* first, size_t first_size, const uint8_t* second,
                                 size_t second_size, uint8_t* out, size_t max_size, unsigned seed) {
  return session->CrossOver(AsText(first, first_size), AsText(second, second_size),
                            AsBuffer(out, max_size), seed);
}

}  // extern "C"
