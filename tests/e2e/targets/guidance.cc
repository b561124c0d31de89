// Properties that guide the fuzzer, or that it needs more than coverage for.

#include <confute/confute.h>

#include <cstring>
#include <functional>
#include <numeric>

namespace gen = confute::gen;

// Hides a value from coverage and from the comparison hooks.
[[gnu::noinline]] __attribute__((no_sanitize("coverage"))) static int CountMatches(
    const std::vector<int>& digits) {
  constexpr int kSecret[] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8};
  int matches = 0;
  while (matches < 12 && digits.data()[matches] == kSecret[matches]) ++matches;
  return matches;
}

static auto Codes() { return gen::Vectors(gen::Integers(0, 9), {.min_size = 12, .max_size = 12}); }

CONFUTE_PROPERTY(Unguided, (const std::vector<int>& digits), With<"digits">(Codes())) {
  CONFUTE_CHECK(CountMatches(digits) < 12);
}

CONFUTE_PROPERTY(Labelled, (const std::vector<int>& digits), With<"digits">(Codes())) {
  const int matches = CountMatches(digits);
  confute::Classify(std::string_view("abcdefghijklm").substr(static_cast<size_t>(matches), 1));
  CONFUTE_CHECK(matches < 12);
}

CONFUTE_PROPERTY(Scored, (const std::vector<int>& digits), With<"digits">(Codes())) {
  const int matches = CountMatches(digits);
  confute::Maximize(matches);
  CONFUTE_CHECK(matches < 12);
}

CONFUTE_PROPERTY(Parity, (unsigned x)) {
  CONFUTE_ASSUME(x % 8 != 0);
  confute::Classify(x % 2 == 0 ? "even" : "odd\x1b[31m");
}

CONFUTE_PROPERTY(Picky, (const std::string& text)) {
  CONFUTE_ASSUME(std::hash<std::string>()(text) % 1000 == 7);
}

CONFUTE_PROPERTY(Hashed, (int /*before*/, const std::string& text)) {
  CONFUTE_CHECK(std::hash<std::string>()(text) != std::hash<std::string>()("open sesame"));
}

CONFUTE_PROPERTY(Words, (const std::string& a, const std::string& b, const std::string& c)) {
  if (std::strcmp(a.c_str(), "first word") != 0 || !b.starts_with("second:")) return;
  CONFUTE_CHECK(c.find("third word") == std::string::npos);
}

CONFUTE_PROPERTY(OneValuePasses, (int x)) { CONFUTE_CHECK(x == 31415926); }

CONFUTE_PROPERTY(OneTailPasses, (const std::string& path)) {
  CONFUTE_CHECK(path == "/index" || !path.starts_with('/'));
}

CONFUTE_PROPERTY(AfterAPage, (const std::string& page, int n),
                 With<"page">(gen::Text({.min_size = 4096, .max_size = 4096}))) {
  CONFUTE_CHECK_LT(n, 100) << page.size();
}
