// A property for each way to fail. Each fails just when n is 5 or more, whatever `other` is.
// A comment that holds a property's name marks the line that its report must give.

#include <confute/confute.h>
#include <unistd.h>

#include <cassert>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <thread>
#include <vector>

namespace gen = confute::gen;

#define FAILING_PROPERTY(name) \
  CONFUTE_PROPERTY(name, (int n, [[maybe_unused]] bool other), With<"n">(gen::Integers(0, 1000)))

// These hide values from the optimizer.
void* volatile escaped;
volatile int zero = 0;

FAILING_PROPERTY(Check) {
  CONFUTE_CHECK_LT(n, 5) << "with a message";  // [Check]
}

FAILING_PROPERTY(CaughtCheck) {
  try {
    CONFUTE_CHECK(n < 5);  // [CaughtCheck]
  } catch (...) {          // NOLINT(bugprone-empty-catch)
  }
}

void CheckWithoutThrowing(int n) noexcept {
  CONFUTE_CHECK(n < 5);  // [NoexceptCheck]
}
FAILING_PROPERTY(NoexceptCheck) { CheckWithoutThrowing(n); }

FAILING_PROPERTY(ThreadCheck) {
  std::thread([n] {
    CONFUTE_CHECK(n < 5);  // [ThreadCheck]
  }).join();
}

FAILING_PROPERTY(Throws) {
  if (n >= 5) throw std::runtime_error("too large");  // [Throws]
}

FAILING_PROPERTY(Asserts) {
  assert(n < 5);  // [Asserts]
}

FAILING_PROPERTY(Aborts) {
  if (n >= 5) std::abort();  // [Aborts]
}

FAILING_PROPERTY(Segfaults) {
  // Not null, which UBSan would catch first.
  escaped = reinterpret_cast<void*>(64);                 // NOLINT(performance-no-int-to-ptr)
  if (n >= 5) *static_cast<volatile int*>(escaped) = 1;  // [Segfaults]
}

FAILING_PROPERTY(Traps) {
  if (n >= 5) __builtin_trap();  // [Traps]
}

int Recurse(int depth) { return zero != 0 ? 0 : Recurse(depth + 1) + zero; }  // [OverflowsStack]
FAILING_PROPERTY(OverflowsStack) {
  if (n >= 5) zero = Recurse(0);
}

FAILING_PROPERTY(OverflowsHeap) {
  std::vector<char> bytes(5);
  escaped = bytes.data();
  static_cast<volatile char*>(escaped)[n < 5 ? n : 5] = 1;  // [OverflowsHeap]
}

FAILING_PROPERTY(OverflowsInt) {
  [[maybe_unused]] volatile int sum = INT_MAX - 4 + n;  // [OverflowsInt]
}

FAILING_PROPERTY(Leaks) {
  escaped = std::malloc(32);  // [Leaks]
  if (n < 5) std::free(escaped);
  escaped = nullptr;
}

FAILING_PROPERTY(Hangs) {
  while (n >= 5 + zero) usleep(1000);  // [Hangs]
}

FAILING_PROPERTY(AllocatesTooMuch) {
  escaped = std::malloc(n < 5 ? 1 : size_t{3} << 30);  // [AllocatesTooMuch]
  std::free(escaped);
}

// It stops above the tests' limit, so that it cannot exhaust the machine.
void Grow(int megabytes) {
  for (int i = 0; i < megabytes; ++i) escaped = std::memset(std::malloc(1 << 20), 1, 1 << 20);
  while (zero == 0) usleep(1000);
}
FAILING_PROPERTY(Grows) {
  if (n >= 5) Grow(150);
}

FAILING_PROPERTY(Exits) {
  if (n >= 5) std::exit(3);  // [Exits]
}

FAILING_PROPERTY(ExitsAtOnce) {
  if (n >= 5) _exit(3);
}

CONFUTE_PROPERTY(DrawsThenChecks, (confute::Source & s)) {
  const int n = s.Draw("n", gen::Integers(0, 1000));
  s.Draw("other", gen::Any<bool>());
  CONFUTE_CHECK_LT(n, 5);  // [DrawsThenChecks]
}

CONFUTE_PROPERTY(DrawsThenAborts, (confute::Source & s)) {
  const int n = s.Draw("n", gen::Integers(0, 1000));
  s.Draw("other", gen::Any<bool>());
  if (n >= 5) std::abort();  // [DrawsThenAborts]
}

// The use after free needs three items, and a single item aborts.
CONFUTE_PROPERTY(TwoCrashes, (const std::vector<uint8_t>& items)) {
  if (items.size() == 1) std::abort();  // [TwoCrashes abort]
  escaped = std::malloc(1);
  std::free(escaped);
  if (items.size() >= 3) *static_cast<volatile char*>(escaped) = 1;  // [TwoCrashes use]
}

// The first byte picks the failure, and the rest is printed in each place that a value can be.
struct Raw {
  std::string text;
  friend std::ostream& operator<<(std::ostream& out, const Raw& raw) { return out << raw.text; }
};

CONFUTE_PROPERTY(Echoes, (uint8_t how, const Raw& raw, const std::string& text),
                 With<"text">(gen::Rest())) {
  CONFUTE_CHECK(how != 1) << raw.text;
  if (how == 2) CONFUTE_CHECK_EQ(text, text + "!") << raw.text;
  if (how == 3) throw std::runtime_error(raw.text);
  if (how == 4) CONFUTE_CHECK(false);
  if (how == 5) CONFUTE_CHECK(false);
  if (how == 6) {
    auto bytes = std::vector<char>(1);
    escaped = bytes.data();
    bytes = std::vector<char>();
    zero = *static_cast<volatile uint8_t*>(escaped);
  }
  if (how == 7) zero = INT_MAX - 6 + how;
  if (how == 8) escaped = std::malloc(32);
  escaped = nullptr;
}
