#include "engine/run/fixtures.h"

#include <confute/internal/property.h>
#include <unistd.h>

#include <cstdlib>
#include <vector>

namespace confute::internal {
namespace {

struct LiveFixture {
  void (*tear_down)();
  pid_t owner;
};

std::vector<LiveFixture>& LiveFixtures() {
  static auto* const fixtures = new std::vector<LiveFixture>;
  return *fixtures;
}

}  // namespace

void NoteFixture(void (*tear_down)()) {
  // Registered each time, so that it runs before the destructors of statics that the fixture made.
  std::atexit(TearDownFixtures);
  LiveFixtures().push_back({tear_down, getpid()});
}

void TearDownFixtures() {
  while (!LiveFixtures().empty() && LiveFixtures().back().owner == getpid()) {
    const LiveFixture fixture = LiveFixtures().back();
    LiveFixtures().pop_back();
    fixture.tear_down();
  }
}

}  // namespace confute::internal
