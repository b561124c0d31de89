// The custom mutator library that afl-fuzz loads. It only passes inputs on; channel.h says why.

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>

#include "engine/afl/channel.h"

namespace {

using confute::internal::AflChannel;

constexpr uint64_t kMostUnansweredRuns = 1000;

struct Library {
  AflChannel& channel;
  uint64_t requests = 0;
};

[[noreturn]] void Fail(const char* cause) {
  std::fprintf(stderr, "\nconfute: %s\n", cause);
  std::exit(2);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

// This comes before the fuzzer starts, which so inherits the file and the variable.
void* afl_custom_init(void* /*afl*/, unsigned seed) {
  const int file = memfd_create("confute", 0);
  void* memory = MAP_FAILED;
  if (file >= 0 && ftruncate(file, sizeof(AflChannel)) == 0)
    memory = mmap(nullptr, sizeof(AflChannel), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (memory == MAP_FAILED) Fail("the mutator library cannot reserve memory");
  setenv(AflChannel::kVariable, std::to_string(file).c_str(), /*replace=*/1);
  auto& channel = *static_cast<AflChannel*>(memory);
  channel.seed = uint64_t{seed} << 32;
  return new Library{channel};
}

size_t afl_custom_fuzz(void* state, char* entry, size_t size, char** out, const char* other,
                       size_t other_size, size_t max_size) {
  auto& [channel, requests] = *static_cast<Library*>(state);
  if (++requests > kMostUnansweredRuns && !channel.has_answered)
    Fail("the mutator library gets no mutants, since the target was not built with this Confute");
  if (channel.entry.view() != std::string_view(entry, size)) {
    channel.entry.Set({entry, size});
    channel.is_entry_new = true;
  }
  channel.other_entry.Set({other, other_size});
  channel.max_size = std::min(max_size, AflChannel::kMaxSize);
  channel.wants_mutant = true;
  // There is none at the start, or after a crash. AFL++ copies it before the fuzzer runs.
  if (channel.mutant.size == 0) channel.mutant.Set(channel.entry.view());
  *out = channel.mutant.bytes;
  return std::exchange(channel.mutant.size, 0);
}

// The name under which AFL++ files what these mutants find.
const char* afl_custom_describe(void* /*state*/, size_t /*max_size*/) { return "confute"; }

void afl_custom_deinit(void* state) { delete static_cast<Library*>(state); }

}  // extern "C"
// NOLINTEND(readability-identifier-naming)
