// Checks a function on generated values, inside a test of any framework.
//
//   const auto result = confute::ForAll([](int x, int y) { return Add(x, y) == Add(y, x); });
//   EXPECT_TRUE(result) << result;
//
// The function runs in a forked process, so a crash is shrunk like any other failure, and what it
// changes is not seen by its caller.
#pragma once

#include <confute/confute.h>
#include <confute/internal/catch2.h>
#include <confute/internal/unit_test.h>

#include <cstdint>
#include <ostream>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace confute {

// A number that is left at zero is taken from the environment, or else from the default for tests.
struct ForAllOptions {
  const char* name = "ForAll";  // For the report.
  uint32_t seed = 0;
  uint64_t runs = 0;
  uint32_t max_total_time = 0;  // In seconds.
  bool exhaust = false;         // Try every case, simplest first, rather than random ones.
};

class [[nodiscard]] ForAllResult {
 public:
  explicit ForAllResult(internal::TestOutcome outcome) : outcome_(std::move(outcome)) {}

  // False after a failure, and after an error such as a filter that never passes.
  explicit operator bool() const { return outcome_.has_passed; }
  // Whether every possible case was run and passed.
  bool is_proved() const { return outcome_.is_proved; }
  uint64_t passed_cases() const { return outcome_.passed_cases; }
  const std::string& report() const { return outcome_.report; }

  friend std::ostream& operator<<(std::ostream& stream, const ForAllResult& result) {
    return stream << result.report();
  }

 private:
  internal::TestOutcome outcome_;
};

namespace internal {

// Takes the place of a generator for a Source& parameter.
struct SourceParameter {};

template <class Parameter>
auto DefaultGeneratorFor() {
  if constexpr (TakesSource<Parameter>) {
    return SourceParameter();
  } else {
    return gen::Any<std::remove_cvref_t<Parameter>>();
  }
}

template <class Result, class... Parameters>
auto DefaultGenerators(Result (* /*function*/)(Parameters...)) {
  return std::make_tuple(DefaultGeneratorFor<Parameters>()...);
}
template <class Result, class Class, class... Parameters>
auto DefaultGenerators(Result (Class::* /*method*/)(Parameters...) const) {
  return std::make_tuple(DefaultGeneratorFor<Parameters>()...);
}
template <class Result, class Class, class... Parameters>
auto DefaultGenerators(Result (Class::* /*method*/)(Parameters...)) {
  return std::make_tuple(DefaultGeneratorFor<Parameters>()...);
}
template <class Function>
auto DefaultGenerators(const Function& /*function*/)
    -> decltype(DefaultGenerators(&Function::operator())) {
  return DefaultGenerators(&Function::operator());
}

template <size_t kIndex, class G>
decltype(auto) DrawForFunction(Source& source, const G& generator) {
  if constexpr (std::is_same_v<G, SourceParameter>) {
    return (source);
  } else if constexpr (IsOverride<G>) {
    return source.Draw(G::kName, generator.generator);
  } else {
    static const auto* const name = new std::string("arg" + std::to_string(kIndex + 1));
    return source.Draw(name->c_str(), generator);
  }
}

template <class G>
using DrawnBy =
    std::remove_cvref_t<decltype(DrawForFunction<0>(std::declval<Source&>(), std::declval<G>()))>;

template <class Function, class... Gs>
struct FunctionUnderTest {
  static constexpr bool kDrawsInBody =
      ((std::is_same_v<Gs, SourceParameter> || FunctionLike<DrawnBy<Gs>>) || ...);

  Function& function;
  std::tuple<const Gs&...> generators;

  template <size_t... kIndices>
  void Run(Chooser& chooser, std::index_sequence<kIndices...> /*indices*/) const {
    Source source(chooser);
    // A braced list is evaluated from left to right, which fixes the order of the draws.
    std::tuple<decltype(DrawForFunction<kIndices>(source, std::get<kIndices>(generators)))...>
        values{DrawForFunction<kIndices>(source, std::get<kIndices>(generators))...};
    StateOf(source).is_complete = !kDrawsInBody;
    if (!BeginBody()) return;
    if constexpr (std::is_invocable_v<Function&, decltype(std::get<kIndices>(values))...>) {
      RunBodyWithFrameworks<FunctionUnderTest>([&] { Call(std::get<kIndices>(values)...); });
    } else if constexpr (std::is_invocable_v<Function&,
                                             decltype(std::get<kIndices>(std::move(values)))...>) {
      RunBodyWithFrameworks<FunctionUnderTest>(
          [&] { Call(std::get<kIndices>(std::move(values))...); });
    } else {
      static_assert(kNever<Function>,
                    "The function of ForAll must take one value from each generator, in order.");
    }
  }

  template <class... Values>
  void Call(Values&&... values) const {
    using Result = std::invoke_result_t<Function&, Values...>;
    static_assert(std::is_void_v<Result> || std::is_constructible_v<bool, Result>,
                  "The function of ForAll must return bool or nothing.");
    if constexpr (std::is_void_v<Result>) {
      function(std::forward<Values>(values)...);
    } else if (!static_cast<bool>(function(std::forward<Values>(values)...))) {
      FailedCheck{"result == true", "", 0, CONFUTE_INTERNAL_UNWINDING} & CheckMessage().stream();
    }
  }
};

inline std::vector<std::string> FlagsFor(const ForAllOptions& options) {
  std::vector<std::string> flags;
  if (options.seed != 0) flags.push_back("-seed=" + std::to_string(options.seed));
  if (options.runs != 0) flags.push_back("-runs=" + std::to_string(options.runs));
  if (options.max_total_time != 0)
    flags.push_back("-max_total_time=" + std::to_string(options.max_total_time));
  if (options.exhaust) flags.emplace_back("--exhaust");
  return flags;
}

template <class Function, class... Gs>
ForAllResult TestWithGenerators(const ForAllOptions& options, Function& function,
                                const Gs&... generators) {
  using Subject = FunctionUnderTest<Function, Gs...>;
  InstallFrameworkListeners<Subject>();
  const Subject subject{function, {generators...}};
  const auto run = [](Chooser& chooser, const void* context) {
    static_cast<const Subject*>(context)->Run(chooser, std::index_sequence_for<Gs...>());
  };
  const Property property = {options.name, "", 0, run, &subject, Subject::kDrawsInBody};
  return ForAllResult(
      RunWithCatch2Listener<Subject>([&] { return TestFunction(property, FlagsFor(options)); }));
}

// Converts to the parameter's type as a property does, so that a view gets storage of its exact
// size and an integer that does not fit is reported.
template <class Default, class G>
decltype(auto) FitTo(const G& generator) {
  if constexpr (requires { requires ConvertsTo<ValueOf<G>, ValueOf<Default>>; }) {
    return ConvertedRef<ValueOf<Default>>(generator);
  } else {
    return generator;
  }
}
template <class Default, NameLiteral kName, class G>
auto FitTo(const Override<kName, G>& named) {
  using Fitted = decltype(FitTo<Default>(named.generator));
  return Override<kName, Fitted>{FitTo<Default>(named.generator)};
}

template <class Function, size_t kCount>
concept HasKnownParameters = requires(Function& function) {
  requires std::tuple_size_v<decltype(DefaultGenerators(function))>
  == kCount;
};

template <class Arguments, size_t... kIndices>
ForAllResult TestLastArgument(const ForAllOptions& options, const Arguments& arguments,
                              std::index_sequence<kIndices...> /*generators*/) {
  auto& function = std::get<sizeof...(kIndices)>(arguments);
  if constexpr (sizeof...(kIndices) > 0 &&
                HasKnownParameters<decltype(function), sizeof...(kIndices)>) {
    using Defaults = decltype(DefaultGenerators(function));
    return TestWithGenerators(
        options, function,
        FitTo<std::tuple_element_t<kIndices, Defaults>>(std::get<kIndices>(arguments))...);
  } else if constexpr (sizeof...(kIndices) > 0) {
    return TestWithGenerators(options, function, std::get<kIndices>(arguments)...);
  } else if constexpr (requires { DefaultGenerators(function); }) {
    return std::apply(
        [&](const auto&... defaults) { return TestWithGenerators(options, function, defaults...); },
        DefaultGenerators(function));
  } else {
    static_assert(kNever<Arguments>,
                  "ForAll needs generators, or a function whose parameter types are spelled out.");
    return ForAllResult({});
  }
}

}  // namespace internal

// ForAll(options, generators..., function), where the options and the generators may be left out.
//
// Without generators, each parameter gets gen::Any of its type, and a Source& allows draws in the
// body. With<"name">(generator) names a value in the report. The function fails by returning false,
// or in any way that a property can.
template <class First, class... Rest>
ForAllResult ForAll(const ForAllOptions& options, First first, Rest... rest) {
  return internal::TestLastArgument(options, std::tie(first, rest...),
                                    std::index_sequence_for<Rest...>());
}

template <class First, class... Rest>
requires(!std::is_same_v<First, ForAllOptions>) ForAllResult ForAll(First first, Rest... rest) {
  return ForAll(ForAllOptions(), std::move(first), std::move(rest)...);
}

}  // namespace confute
