// Makes each property of the program a test of GoogleTest. Include it in any one file, or let
// confute_add_test do that.
#pragma once

#include <confute/gtest.h>

#include <cstdio>

namespace confute::internal {

class PropertyAsGoogleTest final : public testing::Test {
 public:
  static void Add(const Property& property) {
    testing::RegisterTest(
        "Confute", property.name, nullptr, nullptr, property.file, property.line,
        [property]() -> testing::Test* { return new PropertyAsGoogleTest(property); });
  }

  void TestBody() override {
    const TestOutcome outcome = TestProperty(property_, /*owns_out_flag=*/true);
    if (outcome.has_passed) {
      std::fputs(outcome.report.c_str(), stdout);
    } else {
      ADD_FAILURE_AT(property_.file, property_.line) << outcome.report;
    }
  }

 private:
  explicit PropertyAsGoogleTest(const Property& property) : property_(property) {}

  Property property_;
};

inline const bool kAddsGoogleTests = ForEachProperty(PropertyAsGoogleTest::Add);

}  // namespace confute::internal
