#include "icl_driver.h"

#include <boost/icl/interval_map.hpp>
#include <boost/icl/interval_set.hpp>
#include <boost/icl/split_interval_map.hpp>

#include "tests/bench/fuzzing/speed_values.h"

namespace icl_driver {
namespace {

namespace icl = boost::icl;
using Interval = icl::discrete_interval<int>;
using speed::Keep;

template <class Container>
void Apply(Action action, const Interval& interval, const typename Container::segment_type& segment,
           Container& container, Container& other) {
  switch (action) {
    case Action::kAdd:
      return Keep(container += segment);
    case Action::kSubtract:
      return Keep(container -= segment);
    case Action::kInsert:
      return Keep(icl::insert(container, segment));
    case Action::kErase:
      return Keep(icl::erase(container, segment));
    case Action::kIntersect:
      return Keep(container &= interval);
    case Action::kFlip:
      // Flipping an empty interval in a map may never return.
      if (icl::is_empty(interval)) return;
      return Keep(container ^= segment);
    case Action::kQuery:
      // Asking about an empty interval is a known defect.
      if (icl::is_empty(interval)) return;
      Keep(icl::intersects(container, interval));
      Keep(icl::contains(container, segment));
      return Keep(icl::cardinality(container));
    case Action::kSwap:
      return container.swap(other);
    case Action::kAddOther:
      return Keep(container += other);
    case Action::kSubtractOther:
      return Keep(container -= other);
    case Action::kIntersectOther:
      return Keep(container &= other);
    case Action::kCompare:
      Keep(icl::is_element_equal(container, other));
      Keep(icl::contains(container, other));
      return Keep(icl::inclusion_compare(container, other));
  }
}

template <class Container>
void Run(const std::vector<Step>& steps) {
  Container container;
  Container other;
  for (const Step& step : steps) {
    const auto action = static_cast<Action>(step.action);
    const Interval interval(step.lower, step.upper, icl::interval_bounds(step.bounds));
    if constexpr (icl::is_interval_map<Container>::value) {
      // Unsigned, because sums of maps grow without bound.
      Apply(action, interval, {interval, static_cast<unsigned>(step.amount)}, container, other);
    } else {
      Apply(action, interval, interval, container, other);
    }
  }
}

}  // namespace

void Drive(const std::vector<Step>& steps) {
  Run<icl::interval_set<int>>(steps);
  Run<icl::interval_map<int, unsigned>>(steps);
  Run<icl::split_interval_map<int, unsigned>>(steps);
}

}  // namespace icl_driver
