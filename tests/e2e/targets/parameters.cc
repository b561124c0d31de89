// Properties with seeds, fixtures, views, loops and functions.

#include <confute/confute.h>
#include <confute/gen/functions.h>

#include <cstdio>
#include <cstdlib>
#include <functional>

namespace gen = confute::gen;

// No comparison gives the word away.
CONFUTE_PROPERTY(Seeded, (const std::string& word, int level), With<"level">(gen::Integers(0, 9))) {
  CONFUTE_CHECK(std::hash<std::string>()(word) != std::hash<std::string>()("open sesame") ||
                level < 5);
}
CONFUTE_SEED(Seeded, "harmless", 1);
CONFUTE_SEED(Seeded, "open sesame", 7);

CONFUTE_PROPERTY(BadlySeeded, ([[maybe_unused]] int level), With<"level">(gen::Integers(0, 9))) {}
CONFUTE_SEED(BadlySeeded, 12);  // [bad seed]

struct Journal {
  Journal() { Write("set up\n"); }
  ~Journal() { Write("torn down\n"); }

  static void Write(const char* line) {
    std::FILE* file = std::fopen("journal", "a");
    std::fputs(line, file);
    std::fclose(file);
  }

  int limit = 100;
};

CONFUTE_PROPERTY(CrashesWithFixture, (Journal & journal, int x), Fixture<"journal">()) {
  if (x > journal.limit) std::abort();
}
CONFUTE_REGRESSION(CrashesWithFixture, 3);

CONFUTE_PROPERTY(ReadsPastView, (std::string_view text), With<"text">(gen::Text())) {
  const volatile char* const end = text.data() + text.size();
  if (text.size() == 2) static_cast<void>(*end);
}

CONFUTE_PROPERTY(CallsInTurns, (const std::function<bool(int)>& is_open, confute::Source& s)) {
  for (confute::Loop loop(s, "visits"); loop.Next();) {
    const int door = s.Draw("door", gen::Integers(0, 9));
    CONFUTE_CHECK(door < 3 || !is_open(door));
  }
}

CONFUTE_PROPERTY(NeverPasses, ([[maybe_unused]] int x),
                 With<"x">(gen::Filter(gen::Integers(0, 9), [](int x) { return x > 9; }))) {}
