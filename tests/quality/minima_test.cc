// What each kind of generator shrinks to.

#include <confute/gen/arrangements.h>
#include <confute/gen/functions.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <set>

#include "tests/quality/shrinks_to.h"

namespace confute::testing {
namespace {

using namespace std::chrono_literals;

enum class Suit { kClubs, kHearts = 5, kSpades = 300 };

#if defined(__SIZEOF_INT128__)
SHRINKS_TO("-18446744073709551617", Wide, (internal::Int128 x)) {
  CONFUTE_CHECK_GE(x, -(internal::Int128{1} << 64));
}
#endif

SHRINKS_TO("Suit::kHearts; 10", EnumAndFlags, (Suit suit, int flags),
           With<"flags">(gen::Flags({1, 2, 4, 8}))) {
  CONFUTE_CHECK(suit == Suit::kClubs || (flags & 10) != 10);
}

SHRINKS_TO("1; 0.5; std::chrono::seconds(61)", Ranges, (int n, double x, std::chrono::seconds wait),
           With<"n">(gen::NonZero<int>()),
           With<"x">(gen::Floats(0, 1, {.exclude_min = true, .exclude_max = true})),
           With<"wait">(gen::Durations(1s, 1h))) {
  CONFUTE_CHECK(n == 0 || x == 0 || wait <= 1min);
}

SHRINKS_TO("{0, 1, 2}; {0, 7}", DistinctElements,
           (const std::set<int>& keys, const std::vector<int>& row),
           With<"keys">(gen::Containers<std::set<int>>(gen::Integers(0, 99), {.min_size = 3})),
           With<"row">(gen::Sorted(gen::UniqueVectors(gen::Integers(0, 99))))) {
  CONFUTE_CHECK(keys.empty() || row.size() < 2 || row.back() < 7);
}

SHRINKS_TO("{1, 2, 4, 3}; {30}", Picked,
           (const std::vector<int>& order, const std::vector<int>& some),
           With<"order">(gen::Permutations({1, 2, 3, 4})),
           With<"some">(gen::Subsets({10, 20, 30, 40}))) {
  CONFUTE_CHECK(std::is_sorted(order.begin(), order.end()) || some.empty() || some.back() < 30);
}

SHRINKS_TO(R"("[[]]")", Nested, (const std::string& text),
           With<"text">(gen::Recursive(gen::Just(std::string()), [](const Gen<std::string>& inner) {
             return gen::Map(gen::Pairs(inner, inner),
                             [](const auto& two) { return "[" + two.first + "]" + two.second; });
           }))) {
  CONFUTE_CHECK_EQ(text.find("[["), text.npos);
}

SHRINKS_TO("<function>; 0; 1", Monotone, (const std::function<int(int)>& f)) {
  const int first = f(1);
  CONFUTE_CHECK_GE(first, f(2));
}

SHRINKS_TO("1; 9", Iterations, (Source & s)) {
  int sum = 0;
  for (Loop loop(s, "turns"); loop.Next();) {
    sum += s.Draw("add", gen::Integers(0, 9));
    CONFUTE_CHECK_LT(sum, 10);
  }
}

SHRINKS_TO("\"a\"; nullptr; &5", Held,
           (const char* text, const std::shared_ptr<int>& none, const std::unique_ptr<int>& some)) {
  static_cast<void>(none);
  CONFUTE_CHECK(*text < 'a' || *text > 'z' || some == nullptr || *some < 5);
}

}  // namespace
}  // namespace confute::testing
