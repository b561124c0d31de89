// Properties whose bugs, blockers and values a campaign has to show.

#include <confute/confute.h>

#include <cstdint>
#include <cstdlib>
#include <variant>

namespace gen = confute::gen;

namespace {

volatile int sink = 0;
int cases = 0;

bool IsPlanted(const char* bug) { return std::getenv(bug) != nullptr; }

[[gnu::noinline]] void HandleHugeSize() {
  sink = 1;  // [behind]
  sink = 2;
  sink = 3;
  sink = 4;
  sink = 5;
}

}  // namespace

CONFUTE_PROPERTY(Planted, (uint8_t n)) {
  CONFUTE_CHECK(n != 7 || !IsPlanted("CHECK"));  // [check]
  if (n == 9 && IsPlanted("WRITE")) {
    *reinterpret_cast<volatile int*>(uintptr_t{1} << 20) = 0;  // [write]
  }
}

CONFUTE_PROPERTY(Bounded, (bool is_loud, int size), With<"size">(gen::Integers(0, 100))) {
  if (is_loud) confute::Classify("<b>loud</b>");
  if (size > 500) {  // [blocker]
    HandleHugeSize();
  }
  sink = size;  // [always]
}

CONFUTE_PROPERTY(Picky, (uint8_t n, const std::variant<bool, char>& either)) {
  CONFUTE_ASSUME(n % 4 != 1 && either.index() == 0);
  sink = n;
}

CONFUTE_PROPERTY(Stops, (uint8_t n)) {
  if (n == 'c' && IsPlanted("STOP")) {
    sink = 6;  // [before crash]
    *reinterpret_cast<volatile int*>(uintptr_t{1} << 20) = 0;
    sink = 7;  // [after crash]
  }
  if (n == 'h' && IsPlanted("STOP")) {
    while (sink != -1) sink = 8;  // [hang]
    sink = 9;                     // [after hang]
  }
}

CONFUTE_PROPERTY(Magic, (uint32_t word), With<"word">(gen::Integers<uint32_t>(0, 100))) {
  if (word == 3'000'000'000U) HandleHugeSize();
  // Only a process that has run many cases fails.
  if (IsPlanted("STATE")) CONFUTE_CHECK(++cases != 50);
}
