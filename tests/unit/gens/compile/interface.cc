// The documented interface, which must compile without a warning and with no other library.
#include <confute/confute.h>

#include <map>

namespace gen = confute::gen;

#if defined(FMT_VERSION) || defined(ABSL_BASE_CONFIG_H_)
#error "The code under test may bring its own fmt or Abseil, so the public headers must not."
#endif

struct Interval {
  int lo;
  int hi;
};
void Use(int value);
std::string Deflate(const std::string& text, int level);
std::string Inflate(const std::string& bytes);
std::vector<int> Erase(std::vector<int> items, size_t at);

CONFUTE_PROPERTY(Divides, (int x, int y)) { Use(x / y); }

CONFUTE_PROPERTY(RoundTrips, (const std::string& text, int level),
                 With<"level">(gen::Integers(0, 9))) {
  CONFUTE_ASSUME(!text.empty());
  CONFUTE_CHECK_EQ(Inflate(Deflate(text, level)), text) << "at level " << level;
}

CONFUTE_PROPERTY(Erases, (confute::Source & s)) {
  auto items = s.Draw("items", gen::Vectors(gen::Any<int>(), {.min_size = 1, .max_size = 100}));
  auto at = s.Draw("at", gen::Integers<size_t>(0, items.size() - 1));
  CONFUTE_CHECK(Erase(items, at).size() == items.size() - 1);
}

Interval Intervals(confute::Source& s) {
  int lo = s.Draw("lo", gen::Integers(0, 100));
  return {lo, s.Draw("hi", gen::Integers(lo, 100))};
}

namespace {

struct Shape {
  std::optional<Interval> extent;
  std::variant<bool, double, std::string> label;
  std::vector<Shape> parts;
  std::map<int, int> weights;
};
static_assert(confute::internal::kFieldName<Shape, 1> == "label");

enum Level { kLow, kHigh };
struct Wide {
  int a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, b0, b1, b2, b3, b4, b5, b6, b7, b8, b9;
  int c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, d0, d1, d2;
};
static_assert(confute::internal::kFieldName<Wide, 32> == "d2");

struct Header {
  char magic[4];
  Interval spans[2][2];
};
struct Frame : Header {
  int sizes[2];
};

}  // namespace

CONFUTE_PROPERTY(TakesCStructs, (const Frame& frame)) { Use(frame.sizes[0]); }

CONFUTE_PROPERTY(TakesExamples, (Level level, const char* text, std::string& log),
                 Fixture<"log">()) {
  CONFUTE_CHECK_EQ(level, kLow) << text << log;
}
CONFUTE_SEED(TakesExamples, kHigh, "text");
CONFUTE_REGRESSION(TakesExamples, kLow, "");

CONFUTE_PROPERTY(UsesEveryGenerator, (const Shape& shape, Interval interval, confute::Source& s),
                 With<"interval">(confute::Gen<Interval>(Intervals))) {
  const auto sizes = gen::Map(gen::OneOf(gen::Bytes({.max_size = 4}), gen::Rest()),
                              [](const auto& bytes) { return bytes.size(); });
  CONFUTE_CHECK_LE(interval.lo, s.Draw(gen::Filter(sizes, [](size_t size) { return size > 0; })));
  CONFUTE_CHECK_NE(s.Draw(gen::Text({.alphabet = "ab"})), s.Draw(gen::Elements({"a", "bc"})));
  CONFUTE_CHECK_GE(s.Draw(gen::Floats(0, 1)), s.Draw(gen::Just(0.5)));
  CONFUTE_CHECK_EQ(shape.parts.empty(), s.Draw(gen::Integers(false, true)));
}
