// Generators made from values, and from other generators.
#pragma once

#include <confute/source.h>

#include <array>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace confute {
namespace internal {

template <class T>
class JustGenerator {
 public:
  explicit JustGenerator(T value) : value_(std::move(value)) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE T operator()(Source& /*source*/) const { return value_; }

 private:
  T value_;
};

template <class Values>
class ElementsGenerator
    : public NodeGenerator<ElementsGenerator<Values>, typename Values::value_type> {
 public:
  explicit ElementsGenerator(Values values) : values_(std::move(values)) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE typename Values::value_type DrawNode(Source& source,
                                                                         Tag tag) const {
    return values_[ChooserOf(source).Index(tag, values_.size())];
  }

 private:
  Values values_;
};

// Each alternative is converted to T by Make::From<its index>.
template <class T, class Make, class... Gs>
class OneOfGenerator : public NodeGenerator<OneOfGenerator<T, Make, Gs...>, T> {
 public:
  explicit OneOfGenerator(Gs... alternatives) : alternatives_(std::move(alternatives)...) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawNode(Source& source, Tag tag) const {
    Chooser& chooser = ChooserOf(source);
    const size_t index = chooser.OpenAlternative(tag, sizeof...(Gs), kTypeId<OneOfGenerator>);
    const SpanCloser closer(chooser);
    return DrawNth<0>(source, index);
  }

 private:
  template <size_t kIndex>
  CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawNth(Source& source, size_t index) const {
    if constexpr (kIndex + 1 < sizeof...(Gs)) {
      if (index != kIndex) return DrawNth<kIndex + 1>(source, index);
    }
    return Make::template From<T, kIndex>(source.Draw(std::get<kIndex>(alternatives_)));
  }

  std::tuple<Gs...> alternatives_;
};

struct ByConversion {
  template <class T, size_t kIndex, class Value>
  CONFUTE_INTERNAL_UNCOVERED_INLINE static T From(Value&& value) {
    return static_cast<T>(std::forward<Value>(value));
  }
};

template <class G, class F>
class MapGenerator {
 public:
  MapGenerator(G generator, F function)
      : generator_(std::move(generator)), function_(std::move(function)) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE auto operator()(Source& source) const {
    return function_(source.Draw(generator_));
  }

 private:
  G generator_;
  F function_;
};

// Decides what follows a value that a filter turned down. Returns if the value is to be drawn
// again, and otherwise leaves the property.
void RetryOrAbandon(Chooser& chooser, const Chooser::Mark& mark, int tries, Unwinding unwinding);

template <class G, class P>
class FilterGenerator : public NodeGenerator<FilterGenerator<G, P>, ValueOf<G>> {
 public:
  FilterGenerator(G generator, P predicate)
      : generator_(std::move(generator)), predicate_(std::move(predicate)) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE ValueOf<G> DrawNode(Source& source, Tag tag) const {
    const Chooser::Mark mark = ChooserOf(source).GetMark();
    for (int tries = 1;; ++tries) {
      if (ValueOf<G> value = internal::DrawNode(source, tag, generator_); Accepts(value)) {
        return value;
      }
      RetryOrAbandon(ChooserOf(source), mark, tries, CONFUTE_INTERNAL_UNWINDING);
    }
  }

 private:
  // Covered, so that the fuzzer can learn what the predicate wants.
  [[gnu::noinline]] bool Accepts(const ValueOf<G>& value) const { return predicate_(value); }

  G generator_;
  P predicate_;
};

}  // namespace internal

// Holds any generator of T. Copies share it.
template <class T>
class Gen : public internal::NodeGenerator<Gen<T>, T> {
 public:
  template <class G>
  requires(!std::is_same_v<G, Gen> && Generator<G> && std::is_convertible_v<ValueOf<G>, T>)
      Gen(G generator)  // NOLINT(google-explicit-constructor)
      : generator_(std::make_shared<const G>(std::move(generator))), draw_(&DrawFrom<G>) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawNode(Source& source, internal::Tag tag) const {
    return draw_(generator_.get(), source, tag);
  }

 private:
  template <class G>
  CONFUTE_INTERNAL_UNCOVERED static T DrawFrom(const void* generator, Source& source,
                                               internal::Tag tag) {
    return internal::DrawNode(source, tag, *static_cast<const G*>(generator));
  }

  std::shared_ptr<const void> generator_;
  T (*draw_)(const void* generator, Source& source, internal::Tag tag);
};

namespace gen {

// Always this value.
template <class T>
auto Just(T value) {
  return internal::JustGenerator<T>(std::move(value));
}

// One of the listed values. Shrinks towards the first.
template <class T, size_t kCount>
auto Elements(const T (&values)[kCount]) {
  return internal::ElementsGenerator(std::to_array(values));
}

// One of the values in a container, which is copied.
template <internal::Range Container>
auto Elements(const Container& values) {
  if (values.begin() == values.end()) internal::ReportMisuse("gen::Elements: there are no values");
  return internal::ElementsGenerator(std::vector(values.begin(), values.end()));
}

// A value from one of the generators. Shrinks towards the shortest, then towards the first.
template <class... Gs>
auto OneOf(Gs... alternatives) {
  static_assert(sizeof...(Gs) > 0 && (Generator<Gs> && ...),
                "gen::OneOf needs generators; use gen::Elements to choose among values.");
  static_assert(
      requires { typename std::common_type_t<ValueOf<Gs>...>; },
      "The generators of gen::OneOf must make values of one type; use gen::Map to convert them.");
  return internal::OneOfGenerator<std::common_type_t<ValueOf<Gs>...>, internal::ByConversion,
                                  Gs...>(std::move(alternatives)...);
}

// The result of `function` on a generated value. Shrinks as that value does.
template <class G, class F>
auto Map(G generator, F function) {
  static_assert(Generator<G>, "gen::Map takes a generator, then a function.");
  static_assert(std::is_invocable_v<const F&, ValueOf<G>>,
                "The function of gen::Map must take the generator's value.");
  return internal::MapGenerator<G, F>(std::move(generator), std::move(function));
}

// Only the values that `predicate` accepts. After a few misses the whole case is rejected, so where
// most values would miss, build valid ones instead.
template <class G, class P>
auto Filter(G generator, P predicate) {
  static_assert(Generator<G>, "gen::Filter takes a generator, then a predicate.");
  static_assert(std::is_invocable_r_v<bool, const P&, const ValueOf<G>&>,
                "The predicate of gen::Filter must take the generator's value and return bool.");
  return internal::FilterGenerator<G, P>(std::move(generator), std::move(predicate));
}

}  // namespace gen
}  // namespace confute
