#include "engine/fuzz/host.h"

#include <cstddef>
#include <cstdint>
#include <cstdlib>

// Other engines copy libFuzzer's C interface, but not this.
namespace fuzzer {
[[gnu::weak]] int FuzzerDriver(int* argc, char*** argv, int (*callback)(const uint8_t*, size_t));
}  // namespace fuzzer

namespace confute::internal {

bool HasLibFuzzer() { return fuzzer::FuzzerDriver != nullptr; }

bool IsDrivenFromOutside() {
  return std::getenv("__AFL_SHM_ID") != nullptr || std::getenv("HFUZZ_THREAD_NO") != nullptr;
}

}  // namespace confute::internal
