// Lets a fuzzer say which input first reached each of its edges. It is linked with --wrap for main
// and unlink, and compiled without coverage.
//
// With the variable REPLAY set to a file that lists inputs, the program runs them in that order. It
// then prints each edge's address and the index of its first input, or -1.

#include <link.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <span>
#include <string>
#include <vector>

struct Edge {
  uintptr_t address;
  uintptr_t flags;
};

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker's names.
extern "C" {
extern uint8_t __start___sancov_cntrs[], __stop___sancov_cntrs[];
extern const Edge __start___sancov_pcs[];
int __real_main(int argc, char** argv);
int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);
}

static uintptr_t LoadAddress() {
  uintptr_t address = 0;
  // The program itself comes first.
  dl_iterate_phdr(
      [](dl_phdr_info* info, size_t /*size*/, void* out) {
        *static_cast<uintptr_t*>(out) = info->dlpi_addr;
        return 1;
      },
      &address);
  return address;
}

static void Replay(const char* list_path) {
  const std::span<uint8_t> counters(__start___sancov_cntrs, __stop___sancov_cntrs);
  std::vector<int> first_inputs(counters.size(), -1);
  std::ifstream list(list_path);
  std::string path;
  for (int index = 0; std::getline(list, path); ++index) {
    std::ifstream file(path, std::ios::binary);
    const std::string input(std::istreambuf_iterator<char>(file), {});
    std::fill(counters.begin(), counters.end(), 0);
    LLVMFuzzerTestOneInput(reinterpret_cast<const uint8_t*>(input.data()), input.size());
    for (size_t i = 0; i < counters.size(); ++i) {
      if (counters[i] != 0 && first_inputs[i] < 0) first_inputs[i] = index;
    }
  }
  const uintptr_t base = LoadAddress();
  for (size_t i = 0; i < counters.size(); ++i) {
    std::printf("%#zx\t%d\n", __start___sancov_pcs[i].address - base, first_inputs[i]);
  }
}

extern "C" int __wrap_main(int argc, char** argv) {
  const char* list_path = std::getenv("REPLAY");
  if (list_path == nullptr) return __real_main(argc, argv);
  Replay(list_path);
  return 0;
}

// libFuzzer deletes an input when it finds a shorter one, and with it the time of its discovery.
extern "C" int __wrap_unlink(const char* /*path*/) { return 0; }
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
