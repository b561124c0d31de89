// Each property fails just when its puzzle is solved.

#include "puzzles.h"

#include <confute/confute.h>

namespace gen = confute::gen;
using puzzles::kMaxElements;

static puzzles::Op AnyOp(confute::Source& s) {
  return {s.Draw("kind", gen::Integers(0, 15)), s.Draw("key", gen::Integers(100, 100'000))};
}

static auto AnyOps() { return gen::Vectors(AnyOp, {.max_size = kMaxElements}); }

CONFUTE_PROPERTY(Magic64, (int64_t x)) { CONFUTE_CHECK(!puzzles::Magic64(x)); }

CONFUTE_PROPERTY(Word, (const std::string& text)) { CONFUTE_CHECK(!puzzles::Word(text)); }

CONFUTE_PROPERTY(Ranged, (int x), With<"x">(gen::Integers(1000, 1'000'000))) {
  CONFUTE_CHECK(!puzzles::Ranged(x));
}

CONFUTE_PROPERTY(Nested, (int a, int b, int64_t c, int d),
                 With<"b">(gen::Integers(1000, 1'000'000)),
                 With<"d">(gen::Integers(-50'000, 50'000))) {
  CONFUTE_CHECK(!puzzles::Nested(a, b, c, d));
}

CONFUTE_PROPERTY(Switch, (uint32_t x)) { CONFUTE_CHECK(!puzzles::Switch(x)); }

CONFUTE_PROPERTY(Affine, (int x, int y)) { CONFUTE_CHECK(!puzzles::Affine(x, y)); }

CONFUTE_PROPERTY(Ops6, (const puzzles::Ops& ops), With<"ops">(AnyOps())) {
  CONFUTE_CHECK(!puzzles::Ops6(ops));
}

CONFUTE_PROPERTY(Keyed, (const puzzles::Ops& ops), With<"ops">(AnyOps())) {
  CONFUTE_CHECK(!puzzles::Keyed(ops));
}

CONFUTE_PROPERTY(Ascending, (const std::vector<int>& items),
                 With<"items">(gen::Vectors(gen::Any<int>(), {.max_size = kMaxElements}))) {
  CONFUTE_CHECK(!puzzles::Ascending(items));
}

CONFUTE_PROPERTY(Window, (double x)) { CONFUTE_CHECK(!puzzles::Window(x)); }
