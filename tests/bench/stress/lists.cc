// The inputs of print_list.cc, for a stress tester.

#include <confute/stress.h>

namespace gen = confute::gen;

CONFUTE_INPUT(confute::Source& s, confute::Lines& out) {
  const auto a = s.Draw("a", gen::Vectors(gen::Integers(1, 100), {.min_size = 1, .max_size = 20}));
  out.Line(a.size());
  out.Line(a);
}
