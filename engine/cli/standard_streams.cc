#include "engine/cli/standard_streams.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <utility>

#include "engine/support/files.h"

namespace confute::internal {
namespace {

struct SavedStream {
  int number;
  GuardedDescriptor original = {};
  GuardedDescriptor in_place = {};
  int of_set_up = -1;
};

constinit SavedStream saved_streams[] = {{STDOUT_FILENO}, {STDERR_FILENO}};

}  // namespace

void SaveStandardStreams() {
  for (SavedStream& stream : saved_streams) {
    stream.in_place = GuardedDescriptor(stream.number);
    stream.original = GuardedDescriptor(CopyDescriptor(stream.number));
  }
}

void TakeStandardStreams() {
  std::fflush(nullptr);
  for (SavedStream& stream : saved_streams) {
    const Descriptor original(std::exchange(stream.original, {}).get());
    if (original.get() < 0 || stream.in_place.get() >= 0) continue;
    if (fcntl(stream.number, F_GETFD) < 0) Silence(stream.number);
    stream.of_set_up = CopyDescriptor(stream.number);
    dup2(original.get(), stream.number);
  }
}

void ReturnStandardStreams(bool with_error) {
  for (SavedStream& stream : saved_streams) {
    const Descriptor of_set_up(std::exchange(stream.of_set_up, -1));
    if (of_set_up.get() >= 0 && (with_error || stream.number != STDERR_FILENO))
      dup2(of_set_up.get(), stream.number);
  }
}

}  // namespace confute::internal
