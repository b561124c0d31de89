// Makes each property a GoogleTest case. This file is compiled as part of the user's test program,
// which may have a main of its own.

#include <confute/gtest.h>

#include <cstdio>

namespace confute::internal {

// confute_add_test writes its definition.
TestProgram ThisTestProgram();

namespace {

class PropertyTest final : public testing::Test {
 public:
  explicit PropertyTest(const Property& property) : property_(property) {}

  void TestBody() override {
    const TestOutcome outcome = TestProperty(property_, ThisTestProgram());
    if (outcome.has_passed) {
      std::fputs(outcome.report.c_str(), stdout);
    } else {
      ADD_FAILURE_AT(property_.file, property_.line) << outcome.report;
    }
  }

 private:
  Property property_;
};

std::vector<int> RegisterProperties() {
  for (const Property& property : PropertiesToTest()) {
    testing::RegisterTest("Confute", property.name, nullptr, nullptr, property.file, property.line,
                          [property]() -> testing::Test* { return new PropertyTest(property); });
  }
  return {};
}

// Properties are known only after all static initializers have run. InitGoogleTest comes after that
// in any main, and asks for the values of parameterized suites. This empty suite exists so that
// RegisterProperties is called then.
class ConfuteStartUp : public testing::TestWithParam<int> {};
TEST_P(ConfuteStartUp, HasNoInstances) {}
INSTANTIATE_TEST_SUITE_P(Confute, ConfuteStartUp, testing::ValuesIn(RegisterProperties()));
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(ConfuteStartUp);

}  // namespace
}  // namespace confute::internal
