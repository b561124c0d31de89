#include <confute/confute.h>

#include <cstdint>
#include <memory>
#include <string>

// Falls within a few runs only if Confute's mutator hears of the comparisons.
CONFUTE_PROPERTY(Magic, (const std::string& word, int64_t code)) {
  if (word == "open sesame") CONFUTE_CHECK(code != -1234567890123);
}

CONFUTE_PROPERTY(WritesPastTheEnd, (uint8_t at)) {
  const auto table = std::make_unique<volatile char[]>(10);
  if (at <= 10) table[at] = 1;  // [past the end]
}

CONFUTE_PROPERTY(Overflows, (int x)) {
  [[maybe_unused]] const volatile int next = x + 1;  // [overflow]
}
