// Boost's interval_set must agree with a bit set, whatever is added, subtracted and asked.
// Shows a sequence of operations checked against a simple model.

#include <confute/confute.h>

#include <bitset>
#include <boost/icl/interval_set.hpp>
#include <ostream>
#include <vector>

namespace gen = confute::gen;
namespace icl = boost::icl;

constexpr int kPoints = 64;

enum class Action { kAdd, kSubtract, kIntersects };

std::ostream& operator<<(std::ostream& out, Action action) {
  constexpr const char* kNames[] = {"kAdd", "kSubtract", "kIntersects"};
  return out << kNames[static_cast<int>(action)];
}

// An action on the interval [begin, end).
struct Step {
  Action action;
  int begin;
  int end;
};

Step Steps(confute::Source& s) {
  Action action =
      s.Draw("action", gen::Elements({Action::kAdd, Action::kSubtract, Action::kIntersects}));
  int begin = s.Draw("begin", gen::Integers(0, kPoints));
  int end = s.Draw("end", gen::Integers(begin, kPoints));
  return {action, begin, end};
}

std::bitset<kPoints> Bits(int begin, int end) {
  std::bitset<kPoints> bits;
  for (int point = begin; point < end; ++point) bits.set(point);
  return bits;
}

CONFUTE_PROPERTY(IntervalSetMatchesBitSet, (const std::vector<Step>& steps),
                 With<"steps">(gen::Vectors(Steps))) {
  icl::interval_set<int> set;
  std::bitset<kPoints> model;

  for (const Step& step : steps) {
    auto interval = icl::interval<int>::right_open(step.begin, step.end);
    auto bits = Bits(step.begin, step.end);
    switch (step.action) {
      case Action::kAdd:
        set.add(interval);
        model |= bits;
        break;
      case Action::kSubtract:
        set.subtract(interval);
        model &= ~bits;
        break;
      case Action::kIntersects:
        CONFUTE_CHECK_EQ(icl::intersects(set, interval), (model & bits).any());
        break;
    }
  }

  for (int point = 0; point < kPoints; ++point) {
    CONFUTE_CHECK_EQ(icl::contains(set, point), model.test(point)) << "at " << point;
  }
}
