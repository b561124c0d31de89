// Tests a solution against a correct one, on inputs that shrink. A file with this is a whole
// stress tester, which compiles and runs both programs:
//
//   CONFUTE_INPUT(confute::Source& s, confute::Lines& out) {
//     auto a = s.Draw("a", confute::gen::Vectors(confute::gen::Integers(1, 100)));
//     out.Line(a.size());
//     out.Line(a);
//   }
#pragma once

// IWYU pragma: begin_exports
#include <confute/confute.h>
#include <confute/internal/contest.h>
#include <confute/lines.h>
// IWYU pragma: end_exports

#include <istream>
#include <ostream>
#include <string>
#include <utility>

#define CONFUTE_INPUT(...)                                                          \
  static void ConfuteInput(__VA_ARGS__);                                            \
  [[maybe_unused]] static const bool kConfuteRegisteredInput =                      \
      ::confute::internal::Register(::confute::internal::InputFormat{               \
          __FILE__, __LINE__, &::confute::internal::GenerateInput<&ConfuteInput>}); \
  static void ConfuteInput(__VA_ARGS__)

// A property for a fuzzer or a unit test: two functions `void(std::istream&, std::ostream&)` agree
// on the CONFUTE_INPUT above it. CompareOptions may follow them.
//
//   CONFUTE_STRESS_PROPERTY(Agree, Fast, BruteForce, {.by = confute::CompareBy::kFloats});
#define CONFUTE_STRESS_PROPERTY(name, ...)                                                    \
  [[maybe_unused]] static const bool kConfuteRegistered##name =                               \
      ::confute::internal::Register(::confute::internal::Property{                            \
          #name, __FILE__, __LINE__, [](::confute::internal::Chooser& chooser, const void*) { \
            const std::string confute_input =                                                 \
                ::confute::internal::GenerateInput<&ConfuteInput>(chooser);                   \
            if (!::confute::internal::BeginBody()) return;                                    \
            ::confute::internal::CheckSolutions(confute_input, __FILE__, __LINE__,            \
                                                CONFUTE_INTERNAL_UNWINDING, __VA_ARGS__);     \
          }})

namespace confute::internal {

template <void (*kWrite)(Source&, Lines&)>
CONFUTE_INTERNAL_UNCOVERED std::string GenerateInput(Chooser& chooser) {
  Source source(chooser);
  Lines lines;
  kWrite(source, lines);
  return TakeText(std::move(lines));
}

}  // namespace confute::internal
