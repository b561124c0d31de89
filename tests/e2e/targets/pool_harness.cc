// A harness for a server: its set-up starts a thread, and it replaces the socket functions.

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "pool.h"

static Pool* pool = nullptr;

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int socketpair() { return -1; }
extern "C" long send() { return -1; }
extern "C" long sendmsg() { return -1; }
extern "C" long recv() { return -1; }
extern "C" long recvmsg() { return -1; }
// NOLINTEND(readability-identifier-naming)

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  std::puts("starting the pool");
  if (std::getenv("SILENT") != nullptr && std::freopen("/dev/null", "w", stdout) != nullptr)
    std::fclose(stderr);
  pool = new Pool;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (pool->Run([&] { return size > 0 && data[0] == 'B'; }) != 0) std::abort();
  return 0;
}
