// An input format, for a stress tester and for the in-process form: a number, and then a list.

#include <confute/stress.h>

namespace gen = confute::gen;

CONFUTE_INPUT(confute::Source& s, confute::Lines& out) {
  const int unused = s.Draw("unused", gen::Integers(0, 1000));
  CONFUTE_ASSUME(unused != 1000);
  const auto a =
      s.Draw("a", gen::Vectors(gen::Integers(1, 1'000'000), {.min_size = 1, .max_size = 50}));
  out.Line(unused, a.size());
  out.Line(a);
}

namespace {

template <int kOverlooked>
void Sum(std::istream& in, std::ostream& out) {
  int value = 0;
  int sum = 0;
  in >> value >> value;
  while (in >> value) {
    if (value != kOverlooked) sum += value;
  }
  out << sum << '\n';
}

}  // namespace

CONFUTE_STRESS_PROPERTY(Agree, Sum<777'123>, Sum<0>, {.by = confute::CompareBy::kLines});
