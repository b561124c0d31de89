// Connects a property's parameters to their generators.
#pragma once

#include <confute/gen/any.h>
#include <confute/internal/parameters.h>
#include <confute/internal/property.h>
#include <confute/source.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

namespace confute::internal {

template <size_t kSize>
struct ParameterKey {
  consteval ParameterKey(const char (&literal)[kSize]) {  // NOLINT(google-explicit-constructor)
    for (size_t i = 0; i < kSize; ++i) text[i] = literal[i];
  }
  char text[kSize]{};
};

template <ParameterKey kKey, class G>
struct Override {
  static constexpr std::string_view kName = kKey.text;
  G generator;
};

template <class T>
concept IsOverride = requires {
  T::kName;
};

template <IsOverride... Overrides>
std::tuple<Overrides...> MakeOverrides(Overrides... overrides) {
  return {std::move(overrides)...};
}

// Returns no overrides, so that no other error follows this one.
template <class... Others>
std::tuple<> MakeOverrides(Others... /*others*/) {
  static_assert((IsOverride<Others> && ...),
                "After its parameters, CONFUTE_PROPERTY takes only With<\"name\">(generator).");
  return {};
}

[[noreturn]] void ReportUnfitValue(std::string_view value, std::string_view type);

// Turns a generator's value into its parameter's type.
template <class To>
struct ConvertTo {
  template <class From>
  static constexpr bool kAccepts = (ByteContainer<To> && ByteContainer<From>) ||
                                   (std::is_convertible_v<From, To> &&
                                    !(std::is_floating_point_v<From> &&
                                      std::is_integral_v<To>)&&!(std::is_pointer_v<From> &&
                                                                 std::is_same_v<To, bool>));

  template <class From>
  CONFUTE_INTERNAL_UNCOVERED_INLINE To operator()(From value) const {
    if constexpr (ByteContainer<To> && ByteContainer<From>) {
      return To(value.begin(), value.end());
    } else if constexpr (std::is_integral_v<From> && std::is_integral_v<To>) {
      if (!Fits<To>(+value)) ReportUnfitValue(std::to_string(+value), TypeName<To>());
      return static_cast<To>(value);
    } else {
      return static_cast<To>(std::move(value));
    }
  }
};

// Converts without a span of its own, so that a report can still speak of the choice itself.
template <class T, class G>
struct ConvertingGenerator : NodeGenerator<ConvertingGenerator<T, G>, T> {
  CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawNode(Source& source, Tag tag) const {
    return ConvertTo<T>()(internal::DrawNode(source, tag, *generator));
  }
  const G* generator;
};

template <class Definition, class Overrides, class Signature, class Indices>
class Binding;

// Connects the parameters of one property to their generators.
template <class Definition, class... Overrides, class... Parameters, size_t... kIndices>
class Binding<Definition, std::tuple<Overrides...>, void(Parameters...),
              std::index_sequence<kIndices...>> {
 public:
  static constexpr bool kDrawsInBody = (std::is_same_v<Parameters, Source&> || ...);

  static constexpr bool NamesExist() { return ((CountParameters(Overrides::kName) == 1) && ...); }
  static constexpr bool NamesDiffer() { return ((CountOverrides(Overrides::kName) == 1) && ...); }

  CONFUTE_INTERNAL_UNCOVERED static void Run(Chooser& chooser, const void* /*context*/) {
    [[maybe_unused]] Source source(chooser);
    // Made on first use, so that they may depend on the program's other globals.
    [[maybe_unused]] static const auto* const overrides = new auto(Definition::ConfuteOverrides());
    // Braces draw from left to right.
    [[maybe_unused]] std::tuple<decltype(DrawArgument<Parameters, kIndices>(source, *overrides))...>
        arguments{DrawArgument<Parameters, kIndices>(source, *overrides)...};
    if (BeginBody()) Definition::ConfuteBody(Pass<Parameters>(std::get<kIndices>(arguments))...);
  }

 private:
  static constexpr std::string_view NameOf(size_t index) {
    return ParameterName(Definition::kConfuteParameters, index);
  }

  template <size_t kIndex>
  static constexpr Label kLabel = ConstantLabel(NameOf(kIndex));

  // Returns the number of overrides if there is none.
  static constexpr size_t FindOverride([[maybe_unused]] std::string_view name) {
    size_t index = 0;
    static_cast<void>(((Overrides::kName != name && ++index) && ...));
    return index;
  }

  static constexpr size_t CountParameters([[maybe_unused]] std::string_view name) {
    return (size_t{0} + ... + (NameOf(kIndices) == name && !std::is_same_v<Parameters, Source&>));
  }
  static constexpr size_t CountOverrides([[maybe_unused]] std::string_view name) {
    return (size_t{0} + ... + (Overrides::kName == name));
  }

  template <class Parameter, size_t kIndex>
  CONFUTE_INTERNAL_UNCOVERED_INLINE static decltype(auto) DrawArgument(
      Source& source, [[maybe_unused]] const std::tuple<Overrides...>& overrides) {
    using T = std::remove_cvref_t<Parameter>;
    constexpr size_t kOverride = FindOverride(NameOf(kIndex));
    if constexpr (std::is_same_v<Parameter, Source&>) {
      return (source);
    } else if constexpr (kOverride == sizeof...(Overrides)) {
      // A view needs something to look at.
      using Owner = std::conditional_t<std::is_same_v<T, std::string_view>, std::string, T>;
      return source.Draw(kLabel<kIndex>, AnyGenerator<Owner>());
    } else if constexpr (Generator<decltype(std::get<kOverride>(overrides).generator)>) {
      return DrawOverridden<T>(source, kLabel<kIndex>, std::get<kOverride>(overrides).generator);
    } else {
      return Unreachable<T>();  // With<> has already said why.
    }
  }

  template <class T, class G>
  CONFUTE_INTERNAL_UNCOVERED_INLINE static auto DrawOverridden(Source& source, Label label,
                                                               const G& generator) {
    using Value = ValueOf<G>;
    constexpr bool kIsView =
        Range<T> && std::is_trivially_copyable_v<T> && std::is_convertible_v<Value&, T>;
    if constexpr (std::is_same_v<Value, T> || kIsView) {
      return source.Draw(label, generator);
    } else if constexpr (ConvertTo<T>::template kAccepts<Value>) {
      return source.Draw(label, ConvertingGenerator<T, G>{{}, &generator});
    } else {
      static_assert(kNever<T>, "With<> gives a parameter a generator of another type.");
      return Unreachable<T>();
    }
  }

  template <class T>
  static T Unreachable();

  template <class Parameter, class Argument>
  CONFUTE_INTERNAL_UNCOVERED_INLINE static decltype(auto) Pass(Argument& argument) {
    if constexpr (std::is_same_v<std::remove_cvref_t<Parameter>, Argument>) {
      return static_cast<Parameter&&>(argument);
    } else {
      return (argument);
    }
  }
};

// Takes the arguments by value, so that initializers can fill parameters of any kind.
template <class... Parameters>
auto CallerOf(void (*body)(Parameters...)) {
  return [body](std::remove_cvref_t<Parameters>... arguments) {
    body(static_cast<Parameters&&>(arguments)...);
  };
}

template <class... Parameters>
std::index_sequence_for<Parameters...> IndicesOf(void (*body)(Parameters...));

template <class Definition>
Property PropertyOf(const char* name, const char* file, int line) {
  using Bound =
      Binding<Definition, decltype(Definition::ConfuteOverrides()),
              decltype(Definition::ConfuteBody), decltype(IndicesOf(Definition::ConfuteBody))>;
  static_assert(Bound::NamesExist(), "With<> names a parameter that the property does not have.");
  static_assert(Bound::NamesDiffer(), "With<> names the same parameter twice.");
  return {name, file, line, &Bound::Run, nullptr, Bound::kDrawsInBody};
}

}  // namespace confute::internal
