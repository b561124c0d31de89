// Makes each property of the program a test of Catch2. Include it in any one file, or let
// confute_add_test do that.
#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif
// This must see which version that was.
#include <confute/internal/catch2.h>

#include <string>

namespace confute::internal {

class PropertyAsCatch2Test final : public Catch::ITestInvoker {
 public:
  static void Add(const Property& property) {
    const std::string name = std::string("Confute.") + property.name;
#if CATCH_VERSION_MAJOR > 2
    Catch::Detail::unique_ptr<Catch::ITestInvoker> test(new PropertyAsCatch2Test(property));
    Catch::AutoReg(std::move(test), PlaceOf(property), "", {name, "[confute]"});
#else
    Catch::AutoReg(new PropertyAsCatch2Test(property), PlaceOf(property), "", {name, "[confute]"});
#endif
  }

  void invoke() const override {
    InstallFrameworkListeners<PropertyAsCatch2Test>();
    TestOutcome outcome = RunWithCatch2Listener<PropertyAsCatch2Test>(
        [&] { return TestProperty(property_, /*owns_out_flag=*/false); });
    // FAIL and SUCCEED would name this file.
    Catch::AssertionHandler handler("CONFUTE_PROPERTY", PlaceOf(property_), "",
                                    Catch::ResultDisposition::ContinueOnFailure);
    handler.handleMessage(
        outcome.has_passed ? Catch::ResultWas::Ok : Catch::ResultWas::ExplicitFailure,
        std::move(outcome.report));
    handler.complete();
  }

 private:
  explicit PropertyAsCatch2Test(const Property& property) : property_(property) {}

  static Catch::SourceLineInfo PlaceOf(const Property& property) {
    return {property.file, static_cast<size_t>(property.line)};
  }

  Property property_;
};

inline const bool kAddsCatch2Tests = ForEachProperty(PropertyAsCatch2Test::Add);

}  // namespace confute::internal
