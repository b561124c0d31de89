// Properties for a build with -fno-exceptions and -fno-rtti.

#include <confute/confute.h>

#include <string>
#include <vector>

namespace gen = confute::gen;

CONFUTE_PROPERTY(Check, (const std::vector<int>& items)) {
  const std::string held(100, 'x');
  CONFUTE_CHECK_LT(items.size(), 2) << held;  // [Check]
}

// A dropped case must free all that it holds.
CONFUTE_PROPERTY(Assumes, (const std::vector<int>& items, int n)) {
  const std::vector<int> held(100 + items.size());
  CONFUTE_ASSUME(n % 2 == 1);
  CONFUTE_CHECK(n % 2 == 1 && !held.empty());
}

CONFUTE_PROPERTY(AssumesThenFails, (int n), With<"n">(gen::Integers(0, 1000))) {
  const std::string held(100, 'x');
  CONFUTE_ASSUME(n % 2 == 1);
  CONFUTE_CHECK_LT(n, 10) << held;
}

auto OddNumbers() {
  return gen::Filter(gen::Integers(0, 1000), [](int n) { return n % 2 == 1; });
}

CONFUTE_PROPERTY(Filters, (const std::vector<int>& items),
                 With<"items">(gen::Vectors(OddNumbers()))) {
  for (const int item : items) CONFUTE_CHECK_EQ(item % 2, 1);
}

CONFUTE_PROPERTY(FiltersInBody, (confute::Source & s)) {
  const std::vector<int> held = s.Draw("held", gen::Vectors(gen::Any<int>(), {.min_size = 1}));
  CONFUTE_CHECK_EQ(s.Draw("n", OddNumbers()) % 2, 1) << held.size();
}

CONFUTE_PROPERTY(FiltersThenFails, (int n), With<"n">(OddNumbers())) { CONFUTE_CHECK_LT(n, 10); }

// Dropping cases must not blind the leak check.
void* volatile escaped;
CONFUTE_PROPERTY(FiltersThenLeaks, (int n), With<"n">(OddNumbers())) {
  if (n >= 10) escaped = new int;
  escaped = nullptr;
}

void RequirePositive(int n) { CONFUTE_ASSUME(n > 0); }

CONFUTE_PROPERTY(AssumesInHelper, (const std::vector<int>& items, int8_t n)) {
  const std::vector<int> held(100 + items.size());
  RequirePositive(n);
  CONFUTE_CHECK(held.size() / n <= held.size());
}

CONFUTE_PROPERTY(AssumesInHelperThenLeaks, (int n), With<"n">(gen::Integers(0, 1000))) {
  [[maybe_unused]] const std::string held(100, 'x');
  RequirePositive(n);
  if (n >= 11) escaped = new int;
  escaped = nullptr;
}
