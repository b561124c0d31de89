#include <confute/check.h>
#include <gtest/gtest.h>

#include "tests/support/draw.h"

namespace confute::internal {
namespace {

class Witness final : public FailureHandler {
 public:
  void OnFatal(const RawFailure& /*failure*/) override {}
  void OnFailedCheck(RawFailure& failure, bool /*can_unwind*/) override {
    message = failure.message.view();
  }
  void OnSanitizerSummary(const char* /*summary*/) override {}

  std::string message;
};

// The message of the check that failed, or else the verdict.
std::string Outcome(void (*body)()) {
  Witness witness;
  SetFailureHandler(&witness);
  Decoder decoder("");
  const Verdict verdict = RecordBody([body](Source& /*s*/) { body(); }, decoder).verdict;
  SetFailureHandler(nullptr);
  if (verdict == Verdict::kFailed) return witness.message;
  return verdict == Verdict::kPassed ? "passed" : "rejected";
}

// GoogleTest's macros would expand ours before they could quote their arguments.
void ExpectOutcome(void (*body)(), std::string_view expected) {
  EXPECT_EQ(Outcome(body), expected);
}

TEST(Check, PrintsItsConditionOperandsAndMessage) {
  ExpectOutcome([] { CONFUTE_CHECK(1 > 2) << "at " << 3; }, "check 1 > 2\nat 3");
  ExpectOutcome([] { CONFUTE_CHECK_EQ(1 + 1, 3); }, "check 1 + 1 == 3\nleft  = 2\nright = 3");
  ExpectOutcome([] { CONFUTE_CHECK_NE(1, 1); }, "check 1 != 1\nleft  = 1\nright = 1");
  ExpectOutcome([] { CONFUTE_CHECK_LT(1, 1); }, "check 1 < 1\nleft  = 1\nright = 1");
  ExpectOutcome([] { CONFUTE_CHECK_LE(2, 1); }, "check 2 <= 1\nleft  = 2\nright = 1");
  ExpectOutcome([] { CONFUTE_CHECK_GT(1, 1); }, "check 1 > 1\nleft  = 1\nright = 1");
  ExpectOutcome([] { CONFUTE_CHECK_GE(1, 2); }, "check 1 >= 2\nleft  = 1\nright = 2");
}

TEST(Check, PrintsNullPointers) {
  static constexpr const char* kNone = nullptr;
  ExpectOutcome([] { CONFUTE_CHECK_NE(kNone, nullptr); },
                "check kNone != nullptr\nleft  = nullptr\nright = nullptr");
}

TEST(Check, ComparesIntegersByValueWhateverTheirSigns) {
  ExpectOutcome(
      [] {
        CONFUTE_CHECK_LT(-1, 0U);
        CONFUTE_CHECK_NE(-1, UINT64_MAX);
        CONFUTE_CHECK_GE(size_t{0}, int8_t{-1});
        CONFUTE_CHECK_GT(U'a', -1);
      },
      "passed");
}

TEST(Check, TakesCommasInEitherOperand) {
  using Ints = std::vector<int>;
  ExpectOutcome([] { CONFUTE_CHECK(Ints{1, 2} == Ints{1, 2}); }, "passed");
  ExpectOutcome([] { CONFUTE_CHECK_EQ(Ints{1, 2}, {1, 2}); }, "passed");
  ExpectOutcome(
      [] {
        CONFUTE_CHECK_EQ(Ints{1, 2}, Ints{3, 4});
      },
      "check Ints{1, 2} == Ints{3, 4}\nleft  = {1, 2}\nright = {3, 4}");
  ExpectOutcome([] { CONFUTE_CHECK_EQ(std::is_same_v<int, char>, 2 > 1); },
                "check std::is_same_v<int, char> == 2 > 1\nleft  = false\nright = true");
}

TEST(Check, FindsTheCommaBetweenItsOperands) {
  const auto text = [](const char* operands) { return std::string(Comparison(operands, "==")); };
  EXPECT_EQ(text("a < b, c > d"), "a < b == c > d");
  EXPECT_EQ(text("a<b,c"), "a<b == c");
  EXPECT_EQ(text("p->f(a, b), 1<<n"), "p->f(a, b) == 1<<n");
  EXPECT_EQ(text(R"("\",(" + s, t)"), R"("\",(" + s == t)");
  EXPECT_EQ(text("',' + 1'000, u8','"), "',' + 1'000 == u8','");
}

TEST(Check, EvaluatesOperandsOnceAndItsMessageOnlyOnFailure) {
  static int calls;
  calls = 0;
  ExpectOutcome([] { CONFUTE_CHECK_EQ(++calls, 1) << ++calls; }, "passed");
  ExpectOutcome([] { CONFUTE_CHECK_EQ(++calls, 1); }, "check ++calls == 1\nleft  = 2\nright = 1");
  EXPECT_EQ(calls, 2);
}

TEST(Check, LeavesAnElseToItsOwnIf) {
  ExpectOutcome(
      [] {
        for (const bool first : {true, false}) {
          if (first)
            CONFUTE_CHECK_EQ(first, true);
          else
            CONFUTE_CHECK(first) << "else";
        }
      },
      "check first\nelse");
}

TEST(Check, CannotBeHiddenByACatch) {
  ExpectOutcome(
      [] {
        try {
          CONFUTE_CHECK(false);
        } catch (...) {  // NOLINT(bugprone-empty-catch)
        }
      },
      "check false");
}

TEST(Assume, DropsTheCaseBeforeALaterCheck) {
  ExpectOutcome([] { CONFUTE_ASSUME(true); }, "passed");
  ExpectOutcome(
      [] {
        CONFUTE_ASSUME(false);
        CONFUTE_CHECK(false);
      },
      "rejected");
}

}  // namespace
}  // namespace confute::internal
