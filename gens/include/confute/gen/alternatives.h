// Generators that choose: among values, or among other generators.
#pragma once

#include <confute/internal/conversion.h>
#include <confute/internal/inversion.h>
#include <confute/source.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace confute {
namespace internal {

template <class T>
class JustGenerator {
 public:
  explicit JustGenerator(T value) : value_(std::move(value)) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE T operator()(Source& /*source*/) const { return value_; }

  bool Invert(const T& value, ChoiceList& out) const {
    return IsSameValue(value, value_) || RefuseValue(value, "is not " + PrintedText(value_), out);
  }

 private:
  T value_;
};

template <class Values>
class ElementsGenerator
    : public NodeGenerator<ElementsGenerator<Values>, typename Values::value_type> {
  using T = typename Values::value_type;

 public:
  explicit ElementsGenerator(Values values) : values_(std::move(values)) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawNode(Source& source, Tag tag) const {
    return values_[ChooserOf(source).Index(tag, values_.size())];
  }

  bool Invert(const T& value, ChoiceList& out) const {
    for (size_t i = 0; i < values_.size(); ++i) {
      if (IsSameValue<T>(value, values_[i])) return out.Integer(i);
    }
    return RefuseValue(value, "is not among the listed values", out);
  }

 private:
  Values values_;
};

// Whether the alternatives are converted to one type, or each has its own index in a variant.
enum class OneOfResult { kCommonType, kVariant };

template <class T, OneOfResult kResult, class... Gs>
class OneOfGenerator : public NodeGenerator<OneOfGenerator<T, kResult, Gs...>, T> {
 public:
  constexpr explicit OneOfGenerator(WeightsId weights, Gs... alternatives)
      : alternatives_(std::move(alternatives)...), weights_(weights) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawNode(Source& source, Tag tag) const {
    Chooser& chooser = ChooserOf(source);
    const size_t index =
        chooser.OpenAlternative(tag, sizeof...(Gs), kTypeId<OneOfGenerator>, weights_);
    const SpanCloser closer(chooser);
    return DrawNth<0>(source, index);
  }

  bool Invert(const T& value, ChoiceList& out) const {
    return InvertAny(value, out, std::index_sequence_for<Gs...>());
  }

 private:
  template <size_t kIndex>
  CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawNth(Source& source, size_t index) const {
    if constexpr (kIndex + 1 < sizeof...(Gs)) {
      if (index != kIndex) return DrawNth<kIndex + 1>(source, index);
    }
    if constexpr (kResult == OneOfResult::kVariant) {
      return T(std::in_place_index<kIndex>, source.Draw(std::get<kIndex>(alternatives_)));
    } else {
      return static_cast<T>(source.Draw(std::get<kIndex>(alternatives_)));
    }
  }

  template <size_t... kIndices>
  bool InvertAny(const T& value, ChoiceList& out,
                 std::index_sequence<kIndices...> /*indices*/) const {
    if constexpr (kResult == OneOfResult::kVariant) {
      return ((value.index() == kIndices && out.Integer(kIndices) &&
               internal::Invert(std::get<kIndices>(alternatives_), *std::get_if<kIndices>(&value),
                                out)) ||
              ...);
    } else {
      const size_t mark = out.GetMark();
      const auto invert = [&](size_t index, const auto& alternative) {
        out.Rewind(mark);
        return out.Integer(index) && internal::Invert(ConvertedRef<T>(alternative), value, out);
      };
      return (invert(kIndices, std::get<kIndices>(alternatives_)) || ...) ||
             RefuseValue(value, "was not found among the values of any alternative", out);
    }
  }

  std::tuple<Gs...> alternatives_;
  WeightsId weights_;
};

template <class... Gs>
auto MakeOneOf(WeightsId weights, Gs... alternatives) {
  if constexpr (sizeof...(Gs) == 0 || !(Generator<Gs> && ...)) {
    static_assert(kNever<void(Gs...)>,
                  "gen::OneOf needs generators; use gen::Elements to choose among values.");
  } else if constexpr (!requires { typename std::common_type_t<ValueOf<Gs>...>; }) {
    static_assert(kNever<void(Gs...)>,
                  "The generators of gen::OneOf must make values of one type; use gen::Map to "
                  "convert them, or gen::Variants.");
  } else {
    return OneOfGenerator<std::common_type_t<ValueOf<Gs>...>, OneOfResult::kCommonType, Gs...>(
        weights, std::move(alternatives)...);
  }
}

// Registers the weights. Reports misuse unless each is from 1 to 2^32 - 1.
WeightsId CheckWeights(const int64_t* weights, size_t count);

}  // namespace internal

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
template <size_t kCount>
auto Elements(const char (&&values)[kCount]) {
  return internal::ElementsGenerator(std::to_array(values));
}

// One of the values in a container, which is copied.
template <internal::Range Container>
auto Elements(const Container& values) {
  if (values.begin() == values.end()) internal::ReportMisuse("gen::Elements: there are no values");
  return internal::ElementsGenerator(internal::ToStableVector(values));
}

// One of the characters of a string literal, and never its final NUL.
template <size_t kCount>
auto Elements(const char (&text)[kCount]) {
  return Elements(std::string_view(text, text[kCount - 1] == '\0' ? kCount - 1 : kCount));
}

// A value from one of the generators. Shrinks towards the shortest, then towards the first.
template <class... Gs>
auto OneOf(Gs... alternatives) {
  return internal::MakeOneOf(/*weights=*/0, std::move(alternatives)...);
}

// The same, with each generator chosen as often as its weight says, as in Weighted({9, 1}, a, b).
template <size_t kCount, class... Gs>
auto Weighted(const int64_t (&weights)[kCount], Gs... alternatives) {
  static_assert(kCount == sizeof...(Gs), "gen::Weighted needs one weight for each generator.");
  return internal::MakeOneOf(internal::CheckWeights(weights, kCount), std::move(alternatives)...);
}

// A std::variant with an alternative for each generator. Shrinks as OneOf does.
template <class... Gs>
auto Variants(Gs... alternatives) {
  static_assert(sizeof...(Gs) > 0 && (Generator<Gs> && ...), "gen::Variants needs generators.");
  return internal::OneOfGenerator<std::variant<ValueOf<Gs>...>, internal::OneOfResult::kVariant,
                                  Gs...>(
      /*weights=*/0, std::move(alternatives)...);
}

}  // namespace gen
}  // namespace confute
