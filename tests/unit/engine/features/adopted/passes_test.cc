// Each pass for the loops of an adopted harness, run alone. A call site is a line of source.

#include <confute/internal/provider.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "engine/features/adopted/adopted.h"
#include "engine/features/adopted/harness.h"
#include "tests/support/pass_test.h"

namespace confute::internal::pass_test {
namespace {

// Calls the engine as FuzzedDataProvider does. That class's header has the guard of the compiler's
// own, which provider_test.cc needs in the same unity build.
class SmallProvider {
 public:
  SmallProvider(const uint8_t* data, size_t size) : cursor_{data, size} { OpenProvider(cursor_); }

  int Number(int max, CallSite site = CallSite::Here()) {
    return static_cast<int>(
        TakeInteger(cursor_, site, ProviderMethod::kIntegralInRange, 0, max, /*is_signed=*/false));
  }
  std::string Word(CallSite site = CallSite::Here()) {
    const ProviderText text = TakeEscaped(cursor_, site, 99);
    return {text.data, text.size};
  }

 private:
  ProviderCursor cursor_;
};

using pass_test::ExpectPassResult;

// `start` is the case that `input` gives.
void ExpectPassResult(PassFunction pass, void (*body)(SmallProvider&), std::string_view input,
                      std::string_view start, std::string_view result) {
  static void (*harness_body)(SmallProvider&) = nullptr;
  harness_body = body;
  const Harness harness = {[](const uint8_t* data, size_t size) {
    SmallProvider provider(data, size);
    harness_body(provider);
    return 0;
  }};
  const std::unique_ptr<Runner> runner =
      WrapForFeatures(std::make_unique<InProcessRunner>(AdoptedProperty(harness)));
  ExpectPassResult(pass, *runner, runner->RunInput(input, {}), start, result);
}

// A provider reads numbers from the end of its input.
std::string InputOfNumbers(const Numbers& numbers) { return {numbers.rbegin(), numbers.rend()}; }

TEST_PASS_WITH(SmallProvider& provider, DeleteIterations, OfALoopOverNumbers,
               InputOfNumbers({1, 5, 1, 7, 1, 9, 0}), "1 5 1 7 1 9 0", "1 7 0") {
  Numbers items;
  while (provider.Number(1) == 1) {
    items.push_back(provider.Number(99));
  }
  CONFUTE_CHECK(!Contains(items, 7));
}

// A backslash and any other byte end a string.
TEST_PASS_WITH(SmallProvider& provider, DeleteIterationsFromStrings, OfALoopOverWords,
               R"(a\ key\ b)", R"("a" "key" "b" "")", R"("key" "")") {
  bool has_key = false;
  for (std::string word; !(word = provider.Word()).empty();) has_key |= word == "key";
  CONFUTE_CHECK(!has_key);
}

// A value is 0 and a number, or 1 and an array with a flag before each item and after the last.
int ReadSumOfValue(SmallProvider& provider) {
  if (provider.Number(1) == 0) {
    return provider.Number(99);
  }
  int sum = 0;
  while (provider.Number(1) == 1) sum += ReadSumOfValue(provider);
  return sum;
}

// The last number would be misread if the end of the array stayed.
TEST_PASS_WITH(SmallProvider& provider, UnwrapIterations, TakesAValueOutOfItsArray,
               InputOfNumbers({1, 1, 0, 7, 0, 9}), "1 1 0 7 0 9", "0 7 9") {
  const int sum = ReadSumOfValue(provider);
  CONFUTE_CHECK(provider.Number(99) != 9 || sum != 7);
}

}  // namespace
}  // namespace confute::internal::pass_test
