// Tests one shrink pass alone. Both cases are written in the notation of case_notation.h:
//
//   TEST_PASS(DeleteItems, FromAList, "[1, 7, 2]", "[7]") {
//     CONFUTE_CHECK(!Contains(DrawNumbers(s), 7));
//   }
//
// The body is a property with a Source named `s`. It must fail on the first case, and one run of
// the pass must leave exactly the second. Sharing a few generators keeps the build fast.
#pragma once

#include <confute/confute.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include "engine/shrink/passes.h"
#include "engine/shrink/shrink_state.h"
#include "tests/support/case_notation.h"
#include "tests/support/in_process_runner.h"

namespace confute::internal::pass_test {

using Numbers = std::vector<int>;
using PassFunction = void (*)(ShrinkState& state);

inline int DrawNumber(Source& s, int lo = 0, int hi = 99) { return s.Draw(gen::Integers(lo, hi)); }
inline Numbers DrawNumbers(Source& s) { return s.Draw(gen::Vectors(gen::Integers(0, 99))); }
inline std::string DrawText(Source& s) { return s.Draw(gen::Text()); }

inline bool Contains(const Numbers& numbers, int number) {
  return std::find(numbers.begin(), numbers.end(), number) != numbers.end();
}
inline int Sum(const Numbers& numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), 0);
}

// The notation of `count` elements that go up from `first` in steps of `step`, with no brackets.
inline std::string Series(int count, int first, int step) {
  std::string text = std::to_string(first);
  for (int i = 1; i < count; ++i) text += ", " + std::to_string(first + i * step);
  return text;
}

// A property that makes all its draws in `body`.
inline Property PropertyOf(void (*body)(Source&)) {
  const auto run = [](Chooser& chooser, const void* context) {
    Source source(chooser);
    if (BeginBody()) reinterpret_cast<void (*)(Source&)>(const_cast<void*>(context))(source);
  };
  return {"Test", __FILE__, __LINE__, run, reinterpret_cast<void*>(body), /*draws_in_body=*/true};
}

inline std::vector<PassFunction>& TestedPasses() {
  static std::vector<PassFunction> passes;
  return passes;
}

inline void ExpectPassResult(PassFunction pass, Runner& runner, const Outcome& start,
                             std::string_view start_text, std::string_view result) {
  ASSERT_NE(start_text, result) << "the test would not notice a pass that does nothing";
  ASSERT_EQ(NotationOf(Tree(start.recorded)), start_text);
  ASSERT_TRUE(start.failed());
  const SameFailure goal(start.failure);
  ShrinkState state(runner, goal, {}, start.recorded, Clock::time_point::max());
  pass(state);
  EXPECT_EQ(NotationOf(state.best()), result);
}

inline Outcome RunNotation(InProcessRunner& runner, std::string_view text) {
  NotationSupplier supplier(text);
  return runner.RunWith(supplier, {});
}

inline void ExpectPassResult(PassFunction pass, void (*body)(Source&), std::string_view start,
                             std::string_view result) {
  InProcessRunner runner(PropertyOf(body));
  ExpectPassResult(pass, runner, RunNotation(runner, start), start, result);
}

}  // namespace confute::internal::pass_test

// As TEST_PASS, for a body with another parameter. The remaining arguments go to the overload of
// ExpectPassResult that takes such a body.
#define TEST_PASS_WITH(parameter, pass, name, ...)                               \
  [[maybe_unused]] const bool k##pass##name = TestedPasses().emplace_back(pass); \
  void pass##name(parameter);                                                    \
  TEST(pass, name) { ExpectPassResult(pass, pass##name, __VA_ARGS__); }          \
  void pass##name(parameter)

#define TEST_PASS(pass, name, start, result) TEST_PASS_WITH(Source& s, pass, name, start, result)
