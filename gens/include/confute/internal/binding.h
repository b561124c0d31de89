// Connects a property's parameters to their generators and fixtures.
#pragma once

#include <confute/gen/any.h>
#include <confute/internal/conversion.h>
#include <confute/internal/frameworks.h>
#include <confute/internal/parameters.h>
#include <confute/internal/property.h>
#include <confute/source.h>
#include <confute/with.h>

// Supporting Catch2 3 includes more of its headers, so do that only in files that already use it.
#if defined(CATCH_TEST_MACROS_HPP_INCLUDED)
#include <confute/internal/catch2.h>
#endif

#include <confute/internal/documents.h>

#include <cstddef>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

namespace confute::internal {

template <NameLiteral kLiteral, class Make>
struct FixtureOverride {
  static constexpr std::string_view kName = kLiteral.text;
  Make make;
};

struct DefaultConstruct {};

// An override whose generator is meant for whole documents, as a grammar's is.
template <class T>
concept MakesDocuments = decltype(T::generator)::kMakesDocuments;

template <IsOverride... Overrides>
std::tuple<Overrides...> MakeOverrides(Overrides... overrides) {
  return {std::move(overrides)...};
}

// Returns an empty tuple, so that the static_assert is the only error.
template <class... Others>
std::tuple<> MakeOverrides(Others... /*others*/) {
  static_assert((IsOverride<Others> && ...),
                "After its parameters, CONFUTE_PROPERTY takes only With<\"name\">(generator) and "
                "Fixture<\"name\">().");
  return {};
}

// A Source&, or a reference to any random engine, such as absl::BitGenRef.
template <class Parameter>
concept TakesSource = std::is_same_v<Parameter, Source&> ||(requires {
  std::remove_cvref_t<Parameter>::max();
} && std::is_convertible_v<Source&, std::remove_cvref_t<Parameter>>);

// `Definition` is the struct that CONFUTE_PROPERTY declares.
template <class Definition, class Overrides, class Signature, class Indices>
class Binding;

template <class Definition, class... Overrides, class... Parameters, size_t... kIndices>
class Binding<Definition, std::tuple<Overrides...>, void(Parameters...),
              std::index_sequence<kIndices...>> {
  static constexpr std::string_view NameOf(size_t index) {
    return ParameterName(Definition::kConfuteParameters, index);
  }

  template <size_t kIndex>
  static constexpr size_t kOverride = FindOverride<Overrides...>(NameOf(kIndex));

  template <size_t kIndex>
  using OverrideOf = std::tuple_element_t<kOverride<kIndex>, std::tuple<Overrides..., void*>>;

 public:
  static constexpr size_t kCount = sizeof...(Parameters);
  static constexpr bool kDrawsInBody =
      ((TakesSource<Parameters> || FunctionLike<std::remove_cvref_t<Parameters>>) || ...);

  template <size_t kIndex>
  using Parameter = std::tuple_element_t<kIndex, std::tuple<Parameters...>>;
  template <size_t kIndex>
  using Value = std::remove_cvref_t<Parameter<kIndex>>;
  template <size_t kIndex>
  static constexpr Label kLabel = ConstantLabel(NameOf(kIndex));

  template <size_t kIndex>
  static constexpr bool kIsFixture = requires(OverrideOf<kIndex> given) {
    given.make;
  };
  template <size_t kIndex>
  static constexpr bool kIsGenerated = !kIsFixture<kIndex> && !TakesSource<Parameter<kIndex>>;

  static constexpr bool NamesExist() { return ((CountParameters(Overrides::kName) == 1) && ...); }
  static constexpr bool NamesDiffer() { return OverridesDiffer<Overrides...>(); }

  // The index of the parameter that a sample can be the value of, or kCount.
  static constexpr size_t DocumentIndex() {
    const int priorities[] = {DocumentPriority<kIndices>()..., 0};
    size_t best = kCount;
    int count = 0;
    for (size_t i = 0; i < kCount; ++i) {
      if (priorities[i] > priorities[best]) best = i;
    }
    for (const int priority : priorities) count += priority == priorities[best] ? 1 : 0;
    return count == 1 ? best : kCount;
  }

  static const DocumentParameter* Document() {
    if constexpr (constexpr size_t kIndex = DocumentIndex(); kIndex < kCount) {
      static constexpr DocumentParameter kDocument = {NameOf(kIndex), HashName(NameOf(kIndex)),
                                                      &InvertSample<kIndex>};
      return &kDocument;
    } else {
      return nullptr;
    }
  }

  CONFUTE_INTERNAL_UNCOVERED static void SetUp() {
    InstallFrameworkListeners<Definition>();
    const auto set_up = []<size_t kIndex>(std::index_sequence<kIndex>) {
      if constexpr (kIsFixture<kIndex>) FixtureOf<kIndex>();
    };
    static_cast<void>(set_up);
    (set_up(std::index_sequence<kIndices>()), ...);
    // A grammar is then read once, and not again in every worker.
    if constexpr ((MakesDocuments<Overrides> || ...)) AllOverrides();
  }

  CONFUTE_INTERNAL_UNCOVERED static void Run(Chooser& chooser, const void* /*context*/) {
    Source source(chooser);
    // A braced list is evaluated from left to right, which fixes the order of the draws.
    [[maybe_unused]] std::tuple<decltype(MakeArgument<kIndices>(source))...> arguments{
        MakeArgument<kIndices>(source)...};
    if constexpr (constexpr size_t kIndex = DocumentIndex(); kIndex < kCount) {
      if (chooser.describing()) [[unlikely]]
        DocumentFormat<Value<kIndex>>::Save(std::get<kIndex>(arguments));
    }
    StateOf(source).is_complete = !kDrawsInBody;
    if (!BeginBody()) return;
    RunBodyWithFrameworks<Definition>(
        [&] { Definition::ConfuteBody(Pass<Parameters>(std::get<kIndices>(arguments))...); });
  }

  template <size_t kIndex>
  CONFUTE_INTERNAL_UNCOVERED_INLINE static decltype(auto) GeneratorOf() {
    if constexpr (kOverride<kIndex> == sizeof...(Overrides)) {
      return AnyGenerator<Value<kIndex>>();
    } else {
      return Fit<Value<kIndex>>(std::get<kOverride<kIndex>>(AllOverrides()).generator);
    }
  }

  template <size_t kIndex>
  CONFUTE_INTERNAL_UNCOVERED static Value<kIndex>& FixtureOf() {
    static_assert(std::is_lvalue_reference_v<Parameter<kIndex>>,
                  "A fixture is shared by all cases, so its parameter must be a reference.");
    static Value<kIndex>* fixture = nullptr;
    if (fixture != nullptr) return *fixture;
    const auto& make = std::get<kOverride<kIndex>>(AllOverrides()).make;
    if constexpr (std::is_same_v<decltype(make), const DefaultConstruct&>) {
      fixture = new Value<kIndex>();
    } else {
      fixture = new Value<kIndex>(make());
    }
    NoteFixture([] { delete std::exchange(fixture, nullptr); });
    return *fixture;
  }

  template <class Taken, class Argument>
  CONFUTE_INTERNAL_UNCOVERED_INLINE static decltype(auto) Pass(Argument& argument) {
    if constexpr (std::is_same_v<std::remove_cvref_t<Taken>, Argument>) {
      return static_cast<Taken&&>(argument);
    } else {
      return (argument);
    }
  }

 private:
  template <size_t kIndex>
  static constexpr int DocumentPriority() {
    if constexpr (kIsGenerated<kIndex>) {
      return DocumentFormat<Value<kIndex>>::kPriority *
             (MakesDocuments<OverrideOf<kIndex>> ? 2 : 1);
    } else {
      return 0;
    }
  }

  template <size_t kIndex>
  static bool InvertSample(std::string_view sample, ChoiceList& out) {
    OwnerOf<Value<kIndex>> value;
    ViewStorage storage;
    if (CString<Value<kIndex>> && sample.find('\0') != std::string_view::npos)
      return out.Refuse("it holds a zero byte");
    return DocumentFormat<Value<kIndex>>::Read(sample, value, out) &&
           Invert(GeneratorOf<kIndex>(), Convert<Value<kIndex>>(std::move(value), storage), out);
  }

  static constexpr size_t CountParameters([[maybe_unused]] std::string_view name) {
    return (size_t{0} + ... + (NameOf(kIndices) == name && !TakesSource<Parameters>));
  }

  // The overrides are made on first use, so that they may depend on the program's other globals.
  CONFUTE_INTERNAL_UNCOVERED_INLINE static const std::tuple<Overrides...>& AllOverrides() {
    static const auto* const overrides = new auto(Definition::ConfuteOverrides());
    return *overrides;
  }

  template <size_t kIndex>
  CONFUTE_INTERNAL_UNCOVERED_INLINE static decltype(auto) MakeArgument(Source& source) {
    if constexpr (kIsFixture<kIndex>) {
      return FixtureOf<kIndex>();
    } else if constexpr (std::is_same_v<Parameter<kIndex>, Source&>) {
      return (source);
    } else if constexpr (TakesSource<Parameter<kIndex>>) {
      return Value<kIndex>(source);
    } else {
      return source.Draw(kLabel<kIndex>, GeneratorOf<kIndex>());
    }
  }

  template <class T, class G>
  CONFUTE_INTERNAL_UNCOVERED_INLINE static decltype(auto) Fit(const G& generator) {
    if constexpr (!Generator<G>) {
      return Unreachable<T>();  // With<> has already reported the error.
    } else if constexpr (ConvertsTo<ValueOf<G>, T>) {
      return ConvertedRef<T>(generator);
    } else {
      static_assert(kNever<G>, "With<> gives a parameter a generator of another type.");
      return Unreachable<T>();
    }
  }

  template <class T>
  static auto Unreachable() -> T (*)(Source&);
};

template <class... Parameters>
std::index_sequence_for<Parameters...> IndicesOf(void (*body)(Parameters...));

template <class Definition>
using BindingOf =
    Binding<Definition, decltype(Definition::ConfuteOverrides()), decltype(Definition::ConfuteBody),
            decltype(IndicesOf(Definition::ConfuteBody))>;

template <class Definition>
Property PropertyOf(const char* name, const char* file, int line) {
  using Bound = BindingOf<Definition>;
  static_assert(Bound::NamesExist(), "With<> names a parameter that the property does not have.");
  static_assert(Bound::NamesDiffer(), "With<> names the same parameter twice.");
  Property property = {name, file, line, &Bound::Run, nullptr, Bound::kDrawsInBody, &Bound::SetUp};
  property.document = Bound::Document();
  return property;
}

}  // namespace confute::internal
