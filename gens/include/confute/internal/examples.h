// Handles the values of CONFUTE_REGRESSION and CONFUTE_SEED: runs them, or inverts them to choices.
#pragma once

#include <confute/internal/binding.h>
#include <confute/internal/conversion.h>
#include <confute/internal/inversion.h>

#include <cstddef>
#include <tuple>
#include <utility>
#include <vector>

namespace confute::internal {

// The positions of the parameters that have generators.
template <class Bound, size_t kNext = 0, size_t... kFound>
constexpr auto GeneratedIndices() {
  if constexpr (kNext == Bound::kCount) {
    return std::index_sequence<kFound...>();
  } else if constexpr (Bound::template kIsGenerated<kNext>) {
    return GeneratedIndices<Bound, kNext + 1, kFound..., kNext>();
  } else {
    return GeneratedIndices<Bound, kNext + 1, kFound...>();
  }
}

template <class Definition, class Indices = decltype(GeneratedIndices<BindingOf<Definition>>())>
class Examples;

// Run and Invert take one value for each parameter that has a generator. They are not templates, so
// that braced initializers can be passed.
template <class Definition, size_t... kGiven>
class Examples<Definition, std::index_sequence<kGiven...>> {
  using Bound = BindingOf<Definition>;
  template <size_t kIndex>
  using Value = typename Bound::template Value<kIndex>;

 public:
  static void Run(OwnerOf<Value<kGiven>>... written) {
    static_assert(!Bound::kDrawsInBody,
                  "This property draws in its body, so it needs CONFUTE_REGRESSION_CASE.");
    [[maybe_unused]] ViewStorage storage;
    std::tuple<Value<kGiven>...> values{Convert<Value<kGiven>>(std::move(written), storage)...};
    if constexpr (!Bound::kDrawsInBody) Call(values, std::make_index_sequence<Bound::kCount>());
  }

  static ChoiceList Invert(OwnerOf<Value<kGiven>>... written) {
    [[maybe_unused]] ViewStorage storage;
    ChoiceList out;
    static_cast<void>(
        (InvertOne<kGiven>(Convert<Value<kGiven>>(std::move(written), storage), out) && ...));
    return out;
  }

  template <class Container>
  static void InvertAll(Container examples, std::vector<ChoiceList>& out) {
    for (auto&& example : examples) {
      if constexpr (requires { Invert(std::move(example)); }) {
        out.push_back(Invert(std::move(example)));
      } else {
        out.push_back(std::apply(Invert, std::move(example)));
      }
    }
  }

 private:
  template <size_t kIndex>
  static bool InvertOne(const Value<kIndex>& value, ChoiceList& out) {
    return internal::Invert(Bound::template GeneratorOf<kIndex>(), value, out) ||
           out.RefuseWithin(Bound::template kLabel<kIndex>.name());
  }

  template <size_t kIndex, class Values>
  static auto& ArgumentOf(Values& values) {
    if constexpr (Bound::template kIsFixture<kIndex>) {
      return Bound::template FixtureOf<kIndex>();
    } else {
      return std::get<(size_t{0} + ... + (kGiven < kIndex))>(values);
    }
  }

  template <class Values, size_t... kIndices>
  static void Call([[maybe_unused]] Values& values, std::index_sequence<kIndices...> /*indices*/) {
    Definition::ConfuteBody(Bound::template Pass<typename Bound::template Parameter<kIndices>>(
        ArgumentOf<kIndices>(values))...);
  }
};

}  // namespace confute::internal
