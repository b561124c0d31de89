// Makes a failed EXPECT_* or ASSERT_* fail the running case of a property, and GTEST_SKIP reject
// it.
//
// Confute's CMake functions add this to any program that links GoogleTest. Include it yourself, in
// any one file, only if they cannot see that yours does.
#pragma once

#include <confute/internal/unit_test.h>
#include <gtest/gtest.h>

namespace confute::internal {

class ExpectationListener final : public testing::EmptyTestEventListener {
 public:
  static bool Install() {
    testing::UnitTest::GetInstance()->listeners().Append(new ExpectationListener);
    return true;
  }

  void OnTestPartResult(const testing::TestPartResult& result) override {
    if (result.skipped()) OnFrameworkSkip();
    if (result.failed())
      OnFrameworkFailure(result.summary(), result.file_name(), result.line_number());
  }
};

inline const bool kListensToGoogleTest = ExpectationListener::Install();

}  // namespace confute::internal
