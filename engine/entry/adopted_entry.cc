// The entry points of a fuzzer whose harness has its own. The linker sends the engine's calls here
// when given --wrap for each name, and leaves the harness's functions under __real_.

#include <cerrno>
#include <cstddef>
#include <cstdint>

#include "engine/cli/standard_streams.h"
#include "engine/entry/plugin.h"
#include "engine/features/adopted/harness.h"
#include "engine/fuzz/host.h"
#include "engine/observe/coverage.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
[[gnu::weak]] int __real_LLVMFuzzerRunDriver(int* argc, char*** argv,
                                             int (*test_one_input)(const uint8_t*, size_t));
[[gnu::weak]] int __real_LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);
[[gnu::weak]] int __real_LLVMFuzzerInitialize(int* argc, char*** argv);
[[gnu::weak]] size_t __real_LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                                    unsigned seed);
[[gnu::weak]] size_t __real_LLVMFuzzerCustomCrossOver(const uint8_t* first, size_t first_size,
                                                      const uint8_t* second, size_t second_size,
                                                      uint8_t* out, size_t max_size, unsigned seed);
}

namespace {

using confute::internal::AsBuffer;
using confute::internal::AsText;

constinit confute::internal::Harness harness = {
    __real_LLVMFuzzerTestOneInput, __real_LLVMFuzzerInitialize, __real_LLVMFuzzerCustomMutator,
    __real_LLVMFuzzerCustomCrossOver};

constinit confute::internal::FuzzSession* session = nullptr;
constinit bool has_started = false;

[[gnu::constructor(101)]] void BeforeUserCode() { confute::internal::SaveStandardStreams(); }

}  // namespace

// Some linkers also send here the harness's calls of its own entry points, which must go through.
extern "C" {

int __wrap_LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

int __wrap_LLVMFuzzerInitialize(int* argc, char*** argv) {
  if (has_started) return harness.initialize != nullptr ? harness.initialize(argc, argv) : 0;
  has_started = true;
  confute::internal::NoteWrappedFunction(reinterpret_cast<uintptr_t>(__wrap_LLVMFuzzerTestOneInput),
                                         reinterpret_cast<uintptr_t>(harness.test_one_input));
  session = &confute::internal::StartPlugin(*argc, *argv, &harness);
  return 0;
}

// For a harness with a main of its own.
int __wrap_LLVMFuzzerRunDriver(int* argc, char*** argv,
                               int (*test_one_input)(const uint8_t*, size_t)) {
  if (test_one_input != __wrap_LLVMFuzzerTestOneInput) harness.test_one_input = test_one_input;
  return __real_LLVMFuzzerRunDriver(argc, argv, __wrap_LLVMFuzzerTestOneInput);
}

int __wrap_LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (!has_started) [[unlikely]] {
    // Some replay drivers know only this function.
    int argc = 1;
    char** argv = &program_invocation_name;
    __wrap_LLVMFuzzerInitialize(&argc, &argv);
  }
  if (session == nullptr || confute::internal::RunningCase() != nullptr) [[unlikely]]
    return harness.test_one_input(data, size);
  const bool is_rejected = !session->TestOneInput(AsText(data, size));
  // Some other engines take anything but zero for a crash.
  return is_rejected && confute::internal::HasLibFuzzer() ? -1 : 0;
}

size_t __wrap_LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  if (session == nullptr) return harness.mutate(data, size, max_size, seed);
  return session->Mutate(AsText(data, size), AsBuffer(data, max_size), seed);
}

size_t __wrap_LLVMFuzzerCustomCrossOver(const uint8_t* first, size_t first_size,
                                        const uint8_t* second, size_t second_size, uint8_t* out,
                                        size_t max_size, unsigned seed) {
  if (harness.cross_over != nullptr)
    return harness.cross_over(first, first_size, second, second_size, out, max_size, seed);
  // libFuzzer does no crossover for a harness that defines only a mutator.
  if (harness.mutate != nullptr) return 0;
  return session->CrossOver(AsText(first, first_size), AsText(second, second_size),
                            AsBuffer(out, max_size), seed);
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
