// Properties whose regression drafts are pasted at the end of a copy of this file. The environment
// variable FIXED stands for the fix, which saves a second compilation. That copy is built with
// EDITED, which changes how the later properties draw their values.

#include <confute/confute.h>
#include <confute/gen/regex.h>
#include <confute/machine.h>

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

namespace gen = confute::gen;

bool IsFixed() { return std::getenv("FIXED") != nullptr; }
void FailIf(bool condition) { CONFUTE_CHECK(!condition || IsFixed()); }

CONFUTE_PROPERTY(Integers, (int low, uint64_t high, int8_t small, char letter, bool flag)) {
  FailIf(low < -2'000'000'000 && high > UINT32_MAX && small < 0 && letter == '\'' && flag);
}

CONFUTE_PROPERTY(Floats, (double negative, float fraction)) {
  FailIf(negative < -1e100 && fraction > 0 && fraction < 1e-20);
}

// The digit must not become part of the escape before it.
CONFUTE_PROPERTY(Strings, (const std::string& text, const std::vector<uint8_t>& bytes)) {
  FailIf(text.size() == 3 && text[0] == '"' && text[1] < ' ' && text[1] > '\r' && !bytes.empty());
}

CONFUTE_PROPERTY(Containers, (const std::vector<std::vector<int>>& rows,
                              const std::vector<std::vector<std::string>>& empty_row,
                              const std::map<std::string, int>& counts)) {
  FailIf(rows.size() == 1 && rows[0].size() == 1 && empty_row.size() == 1 && counts.size() >= 2);
}

struct Address {
  std::string host;
  std::optional<uint16_t> port;
};

CONFUTE_PROPERTY(Composites,
                 (const Address& address, std::tuple<int, bool> pair, std::optional<int> none)) {
  FailIf(address.port.has_value() && std::get<1>(pair) && !none);
}

namespace shop {
struct Item {
  enum class Kind : uint8_t { kBook, kFood };
  Kind kind;
};
}  // namespace shop

CONFUTE_PROPERTY(Enums, (const std::vector<shop::Item>& items)) {
  FailIf(items.size() == 2 && items[1].kind == shop::Item::Kind::kFood);
}

CONFUTE_PROPERTY(Extremes, (int64_t low, double nan, const std::string& text)) {
  FailIf(low == INT64_MIN && std::isnan(nan) && text.find('\0') != std::string::npos);
}

CONFUTE_PROPERTY(Variants, (std::variant<int, int64_t> either)) { FailIf(either.index() == 1); }

class Opaque {
 public:
  static Opaque Draw(confute::Source& s) { return Opaque(s.Draw(gen::Integers(0, 100))); }
  int value() const { return value_; }

 private:
  explicit Opaque(int value) : value_(value) {}
  int value_;
};

CONFUTE_PROPERTY(Unprintable, (Opaque opaque), With<"opaque">(Opaque::Draw)) {
  FailIf(opaque.value() >= 7);
}

CONFUTE_PROPERTY(DrawsInBody, (confute::Source & s)) {
  const int lo = s.Draw("lo", gen::Integers(0, 100));
  FailIf(lo >= 3 && s.Draw("hi", gen::Integers(lo, 200)) > lo);
}

CONFUTE_PROPERTY(EndsLiteral, (const std::string& text),
                 With<"text">(gen::Elements<std::string>({"", "f()"}))) {
  FailIf(!text.empty());
}

CONFUTE_PROPERTY(FailsInGenerator, (int half),
                 With<"half">(gen::Map(gen::Integers(0, 99), [](int n) {
                   FailIf(n >= 50);
                   return n / 2;
                 }))) {
  CONFUTE_CHECK(half < 50);
}

#ifdef EDITED
#define BEFORE_AFTER(before, after) UNWRAP after
#else
#define BEFORE_AFTER(before, after) UNWRAP before
#endif
#define UNWRAP(...) __VA_ARGS__

#ifdef EDITED
CONFUTE_PROPERTY(Swapped, (int added, int m, int n)) {
  CONFUTE_ASSUME(added != 0);
#else
CONFUTE_PROPERTY(Swapped, (int n, int m)) {
#endif
  FailIf(n == 150 && m == 7);
}

enum class Op : uint8_t { BEFORE_AFTER((kAdd, kDiv), (kDiv, kSub, kAdd)) };

CONFUTE_PROPERTY(Reordered, (Op op, confute::Source& s)) {
  const int base = s.Draw("base", gen::Elements({BEFORE_AFTER((2, 8, 16), (16, 10, 2, 8))}));
  const int n = s.Draw("n", gen::Integers(0, BEFORE_AFTER((200), (1000))));
  const int m = s.Draw("m", gen::Integers(0, 200));
  FailIf(op == Op::kDiv && base == 16 && n == 150 && m == 7);
  s.Draw("later", gen::Integers(0, 9));
}

auto Times(int factor) {
  return gen::Map(gen::Integers(1, BEFORE_AFTER((9), (999))),
                  [factor](int n) { return factor * n; });
}

CONFUTE_PROPERTY(
    Alternatives, (int n, const std::string& word),
    With<"n">(gen::OneOf(BEFORE_AFTER((Times(1), Times(10)), (Times(10), gen::Just(0), Times(1))))),
    With<"word">(gen::Regex(BEFORE_AFTER(("(get|put)[0-3]"), ("(put|del|get)[0-9]"))))) {
  FailIf(n == 30 && word == "put2");
}

struct Push {
  void Apply(int& size) const { ++size; }
  void Run(int& /*system*/) const {}
};
struct Pop {
  bool Precondition(const int& size) const { return size > 0; }
  void Apply(int& size) const { --size; }
  void Run(int& pops) const { FailIf(++pops == 2); }
};

using Stack = confute::Machine<int, BEFORE_AFTER((Push, Pop), (Pop, Push))>;
CONFUTE_PROPERTY(Commands, (const Stack::Sequential& program)) {
  int pops = 0;
  program.Run(pops);
}

// These values print alike, so only their identities find them again.

struct Width {
  int n;
};
struct Depth {
  int n;
};

CONFUTE_PROPERTY(HeldTypes, (std::variant<BEFORE_AFTER((int, unsigned), (unsigned, int))> number,
                             std::variant<BEFORE_AFTER((Width, Depth), (Depth, Width))> size)) {
  FailIf(std::holds_alternative<unsigned>(number) && std::holds_alternative<Depth>(size));
}

int One() { return 1; }
int Two() { return 2; }

class Hidden {
 public:
  explicit Hidden(int value) : value_(value) {}
  int value() const { return value_; }

 private:
  int value_;
};

CONFUTE_PROPERTY(Nameless, (confute::Source & s)) {
  const auto call = s.Draw("call", gen::Elements({BEFORE_AFTER((&One, &Two), (&Two, &One))}));
  const Hidden listed = s.Draw(
      "listed", gen::Elements({BEFORE_AFTER((Hidden(1), Hidden(2)), (Hidden(2), Hidden(1)))}));
  const Hidden just = s.Draw("just", gen::OneOf(gen::Just(Hidden(BEFORE_AFTER((1), (2)))),
                                                gen::Just(Hidden(BEFORE_AFTER((2), (1))))));
  const auto plus = [](int added) {
    return gen::Map(gen::Integers(0, 9), [added](int n) { return Hidden(n + added); });
  };
  const Hidden made =
      s.Draw("made", gen::OneOf(BEFORE_AFTER((plus(0), plus(10)), (plus(10), plus(0)))));
  FailIf(call() == 2 && listed.value() == 2 && just.value() == 2 && made.value() >= 10);
}

// Nothing tells these apart.
CONFUTE_PROPERTY(Closures, (const std::function<int()>& call),
                 With<"call">(gen::Elements<std::function<int()>>({BEFORE_AFTER((One, Two),
                                                                                (Two, One))}))) {
  FailIf(call() == 2);
}

CONFUTE_PROPERTY(Evident, (std::variant<BEFORE_AFTER((int, bool), (bool, int))> either)) {
  FailIf(either.index() == 1);
}

// The edits of the rest take the values away.

CONFUTE_PROPERTY(Retyped, (std::variant<int, BEFORE_AFTER((unsigned), (uint64_t))> either)) {
  FailIf(either.index() == 1 && sizeof(std::get<1>(either)) == sizeof(unsigned));
}
CONFUTE_PROPERTY(Unlisted, (Hidden h),
                 With<"h">(gen::Elements({Hidden(1), Hidden(BEFORE_AFTER((2), (3)))}))) {
  FailIf(h.value() == 2);
}

CONFUTE_PROPERTY(Narrowed, (int n), With<"n">(gen::Integers(0, BEFORE_AFTER((200), (99))))) {
  FailIf(n >= 150);
}
CONFUTE_PROPERTY(Remapped, (int n), With<"n">(Times(BEFORE_AFTER((2), (3))))) { FailIf(n == 8); }
CONFUTE_PROPERTY(Wrapped, (int n), With<"n">(Times(BEFORE_AFTER((1), (3))))) { FailIf(n == 8); }

CONFUTE_PROPERTY(Assumes, (int n)) {
  CONFUTE_ASSUME(BEFORE_AFTER((true), (n < 50)));
  FailIf(n >= 100);
}

#ifdef EDITED
CONFUTE_PROPERTY(Arguments, (int n), With<"n">(gen::Integers(0, 200))) { FailIf(n >= 100); }
CONFUTE_REGRESSION(Arguments, 150);

CONFUTE_PROPERTY(BeyondGenerator, (int n), With<"n">(Times(1))) { FailIf(n < 0); }
CONFUTE_REGRESSION(BeyondGenerator, -1);

CONFUTE_PROPERTY(Bytes, (confute::Source & s)) {
  FailIf(s.Draw("n", gen::Integers(0, 200)) == 150);
  s.Draw("later", gen::Integers(0, 9));
}
CONFUTE_REGRESSION_INPUT(Bytes, "\x96");

CONFUTE_PROPERTY(Stale, (int n, int m), With<"n">(gen::Integers(0, 1000))) {
  CONFUTE_ASSUME(m != 7);
  FailIf(n == 150);
}
CONFUTE_REGRESSION(Stale, 150, 7);
CONFUTE_REGRESSION_INPUT(Stale, "\x96\x07");
CONFUTE_REGRESSION_CASE(Stale, "n = [");
#endif
