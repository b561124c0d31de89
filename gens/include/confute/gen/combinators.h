// Generators that transform, filter or hold another generator.
#pragma once

#include <confute/internal/conversion.h>
#include <confute/internal/inversion.h>
#include <confute/internal/shared.h>
#include <confute/source.h>

#include <type_traits>
#include <utility>

namespace confute {
namespace internal {

struct NoInverse {};

template <class G, class F, class Inverse>
class MapGenerator {
  using T = std::remove_cvref_t<std::invoke_result_t<const F&, ValueOf<G>>>;

 public:
  MapGenerator(G generator, F function, Inverse inverse)
      : generator_(std::move(generator)),
        function_(std::move(function)),
        inverse_(std::move(inverse)) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE T operator()(Source& source) const {
    return function_(source.Draw(generator_));
  }

  bool Invert(const T& value, ChoiceList& out) const requires(!std::is_same_v<Inverse, NoInverse>) {
    auto result = inverse_(value);
    if constexpr (OptionalLike<decltype(result)> && !OptionalLike<ValueOf<G>>) {
      return result ? InvertFrom(std::move(*result), value, out)
                    : RefuseValue(value, "has no inverse", out);
    } else {
      return InvertFrom(std::move(result), value, out);
    }
  }

 private:
  // NOLINTNEXTLINE(performance-unnecessary-value-param): the function may move from it.
  bool InvertFrom(ValueOf<G> original, const T& value, ChoiceList& out) const {
    return internal::Invert(generator_, original, out) &&
           (IsSameValue<T>(function_(std::move(original)), value) ||
            RefuseValue(value, "is not what gen::Map makes of its inverse", out));
  }

  G generator_;
  F function_;
  Inverse inverse_;
};

// Called after a filter rejects a value. Returns if the value should be drawn again, and otherwise
// abandons the case.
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

  bool Invert(const ValueOf<G>& value, ChoiceList& out) const {
    return internal::Invert(generator_, value, out) &&
           (Accepts(value) || RefuseValue(value, "does not pass gen::Filter", out));
  }

 private:
  // This keeps its coverage, so that the fuzzer can learn how to satisfy the predicate.
  [[gnu::noinline]] bool Accepts(const ValueOf<G>& value) const { return predicate_(value); }

  G generator_;
  P predicate_;
};

}  // namespace internal

// Takes what a function drew, for the inverse that is given to gen::Invertible.
class Sink {
 public:
  explicit Sink(internal::ChoiceList& out) : out_(out) {}

  // Says that the next draw, from this generator, gave this value. Returns whether it can.
  template <Generator G>
  bool Put(const G& generator, const ValueOf<G>& value) {
    return internal::Invert(generator, value, out_);
  }

 private:
  internal::ChoiceList& out_;
};

namespace internal {

template <class F, class Inverse>
class InvertibleGenerator {
 public:
  InvertibleGenerator(F function, Inverse inverse)
      : function_(std::move(function)), inverse_(std::move(inverse)) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE ValueOf<F> operator()(Source& source) const {
    return function_(source);
  }

  bool Invert(const ValueOf<F>& value, ChoiceList& out) const {
    const size_t mark = out.GetMark();
    if (!out.Descend()) return false;
    Sink sink(out);
    const bool is_put = inverse_(value, sink);
    out.Ascend();
    if (!is_put) return out.refusal().empty() && RefuseValue(value, "has no inverse", out);
    Printer wanted;
    Print(value, wanted);
    return RequireSameValue(AsPrintingGenerator(function_), wanted, mark, out);
  }

 private:
  F function_;
  Inverse inverse_;
};

}  // namespace internal

// Holds any generator of T. Copies share it.
template <class T>
class Gen : public internal::NodeGenerator<Gen<T>, T> {
 public:
  template <class G>
  requires(!std::is_same_v<G, Gen> && Generator<G> && std::is_convertible_v<ValueOf<G>, T>)
      Gen(G generator)  // NOLINT(google-explicit-constructor)
      : generator_(internal::SharedObject::Make(std::move(generator))),
        draw_(&DrawFrom<G>),
        invert_(&InvertWith<G>) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawNode(Source& source, internal::Tag tag) const {
    return draw_(generator_.get(), source, tag);
  }

  bool Invert(const T& value, internal::ChoiceList& out) const {
    return invert_(generator_.get(), value, out);
  }

 private:
  template <class G>
  CONFUTE_INTERNAL_UNCOVERED static T DrawFrom(const void* generator, Source& source,
                                               internal::Tag tag) {
    return internal::DrawNode(source, tag,
                              internal::ConvertedRef<T>(*static_cast<const G*>(generator)));
  }

  template <class G>
  static bool InvertWith(const void* generator, const T& value, internal::ChoiceList& out) {
    return internal::Invert(internal::ConvertedRef<T>(*static_cast<const G*>(generator)), value,
                            out);
  }

  internal::SharedObject generator_;
  T (*draw_)(const void* generator, Source& source, internal::Tag tag);
  bool (*invert_)(const void* generator, const T& value, internal::ChoiceList& out);
};

namespace gen {

// The result of `function` on a generated value. Shrinks as that value does. `inverse`, which may
// return an empty optional, spares seeds a search.
template <class G, class F, class Inverse = internal::NoInverse>
auto Map(G generator, F function, Inverse inverse = {}) {
  if constexpr (!Generator<G>) {
    static_assert(Generator<G>, "gen::Map takes a generator, then a function.");
  } else if constexpr (!std::is_invocable_v<const F&, ValueOf<G>>) {
    static_assert(internal::kNever<F>, "The function of gen::Map must take the generator's value.");
  } else {
    return internal::MapGenerator<G, F, Inverse>(std::move(generator), std::move(function),
                                                 std::move(inverse));
  }
}

// The values of `function`, which takes a Source&, stored in the same way. `inverse(value, sink)`
// puts each of its draws in turn, or returns false, so that seeds of any size pass through it.
template <class F, class Inverse>
auto Invertible(F function, Inverse inverse) {
  static_assert(
      Generator<F> && !requires(Source & source) { function.DrawNode(source, internal::Tag()); },
      "gen::Invertible takes a function of a confute::Source&, then its inverse.");
  static_assert(std::is_invocable_r_v<bool, const Inverse&, const ValueOf<F>&, Sink&>,
                "The inverse must take the value and a confute::Sink&, and return bool.");
  return internal::InvertibleGenerator<F, Inverse>(std::move(function), std::move(inverse));
}

// A value from the generator that `function` makes of a generated value. Shrinks as both do.
template <class G, class F>
auto FlatMap(G generator, F function) {
  static_assert(
      requires(ValueOf<G> value) {
        { function(std::move(value)) } -> Generator;
      },
      "The function of gen::FlatMap must return a generator; to return a value, use gen::Map.");
  return [generator = std::move(generator), function = std::move(function)](Source& source)
             CONFUTE_INTERNAL_UNCOVERED_INLINE {
               return source.Draw(function(source.Draw(generator)));
             };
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
