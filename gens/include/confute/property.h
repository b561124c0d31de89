// Defines a property: a function that should hold for all values of its parameters.
//
//   CONFUTE_PROPERTY(Parses, (const std::string& text, int base),
//                    With<"base">(gen::Integers(2, 36))) { ... }
//
// Each parameter gets gen::Any of its type, unless With<> names another generator for it. A
// `confute::Source&` parameter allows draws in the body.
#pragma once

#include <confute/internal/binding.h>
#include <confute/internal/examples.h>
#include <confute/with.h>

#include <string_view>
#include <utility>

// The body is a member of a struct of its own, so the property may share its name with a function
// that it calls. It is never inlined, or it would lose its coverage along with its caller's.
#define CONFUTE_PROPERTY(name, parameters, ...)                                              \
  static_assert(                                                                             \
      (#parameters)[0] == '(',                                                               \
      "A property's parameters go in parentheses: CONFUTE_PROPERTY(Name, (int x, int y))."); \
  namespace {                                                                                \
  struct name##_Property {                                                                   \
    [[maybe_unused]] static constexpr std::string_view kConfuteParameters = #parameters;     \
    [[gnu::noinline]] static void ConfuteBody parameters;                                    \
    static auto ConfuteOverrides() {                                                         \
      using ::confute::Fixture;                                                              \
      using ::confute::With;                                                                 \
      return ::confute::internal::MakeOverrides(__VA_ARGS__);                                \
    }                                                                                        \
  };                                                                                         \
  [[maybe_unused]] const bool kConfuteRegistered##name = ::confute::internal::Register(      \
      ::confute::internal::PropertyOf<name##_Property>(#name, __FILE__, __LINE__));          \
  }                                                                                          \
  void name##_Property::ConfuteBody parameters

// A case that once failed, as a report drafts it: `text` is a literal such as R"(n = 150, m = 7)".
// It runs whenever fuzzing starts, and must follow its property in the same file.
#define CONFUTE_REGRESSION_CASE(name, text) \
  CONFUTE_INTERNAL_REGRESSION(name, kText, {text, sizeof(text) - 1})

// The same, with a value for each generated parameter, in their order.
#define CONFUTE_REGRESSION(name, ...)                                           \
  CONFUTE_INTERNAL_REGRESSION(                                                  \
      name, kArguments, {},                                                     \
      [] { ::confute::internal::Examples<name##_Property>::Run(__VA_ARGS__); }, \
      [] { return ::confute::internal::Examples<name##_Property>::Invert(__VA_ARGS__); })

// The same, where `bytes` is a literal of a shrunk input.
#define CONFUTE_REGRESSION_INPUT(name, bytes) \
  CONFUTE_INTERNAL_REGRESSION(name, kInput, {bytes, sizeof(bytes) - 1})

// Example values, one for each generated parameter, that are tried first and join the corpus.
#define CONFUTE_SEED(name, ...) \
  CONFUTE_INTERNAL_SEEDS(name, confute_out.push_back(ConfuteExamples::Invert(__VA_ARGS__)))

// The same for a container of tuples, or of single values, which is computed when it is needed.
#define CONFUTE_SEEDS(name, ...) \
  CONFUTE_INTERNAL_SEEDS(name, ConfuteExamples::InvertAll(__VA_ARGS__, confute_out))

#define CONFUTE_INTERNAL_SEEDS(name, ...)                                                        \
  [[maybe_unused]] static const bool CONFUTE_INTERNAL_JOIN(                                      \
      kConfuteSeeds, __COUNTER__) = ::confute::internal::Register(::confute::internal::Seeds{    \
      #name, __FILE__, __LINE__, [](std::vector<::confute::internal::ChoiceList>& confute_out) { \
        using ConfuteExamples = ::confute::internal::Examples<name##_Property>;                  \
        __VA_ARGS__;                                                                             \
      }})

#define CONFUTE_INTERNAL_REGRESSION(name, form, ...)                                       \
  static_assert(!name##_Property::kConfuteParameters.empty());                             \
  [[maybe_unused]] static const bool CONFUTE_INTERNAL_JOIN(kConfuteRegression, __LINE__) = \
      ::confute::internal::Register(::confute::internal::Regression{                       \
          #name, __FILE__, __LINE__, ::confute::internal::Regression::Form::form, __VA_ARGS__})

#define CONFUTE_INTERNAL_JOIN(a, b) CONFUTE_INTERNAL_PASTE(a, b)
#define CONFUTE_INTERNAL_PASTE(a, b) a##b

namespace confute {

// Binds the reference parameter of this name to one object for all cases. It is made before the
// first, by its default constructor or by `make()`, and destroyed after the last.
template <internal::NameLiteral kName, class Make = internal::DefaultConstruct>
internal::FixtureOverride<kName, Make> Fixture(Make make = {}) {
  static_assert(
      std::is_same_v<Make, internal::DefaultConstruct> || std::is_invocable_v<const Make&>,
      "Fixture<> takes a function that returns the object, or nothing.");
  return {std::move(make)};
}

}  // namespace confute
