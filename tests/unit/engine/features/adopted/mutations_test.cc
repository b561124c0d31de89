// Each mutation of an adopted harness's loops, applied alone.

#include <confute/internal/provider.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "engine/features/adopted/adopted.h"
#include "engine/features/adopted/provider_codec.h"
#include "engine/features/adopted/provider_recorder.h"
#include "tests/support/mutation_fixture.h"

namespace confute::internal::mutation_test {
namespace {

// Each iteration reads a digit and then a letter, which is 'a' if the input has run out.
template <uint64_t kLetters>
std::string HarnessLoop(Source& source) {
  const ProviderRecorder recorder(ChooserOf(source));
  ProviderCursor cursor = {recorder.data(), recorder.size()};
  OpenProvider(cursor);
  const auto take = [&](int line, uint64_t count) {
    return TakeInteger(cursor, {"harness.cc", line}, ProviderMethod::kIntegralInRange, 0, count - 1,
                       /*is_signed=*/false);
  };
  std::string text;
  while (BytesLeft(cursor) > 0) {
    text += static_cast<char>('0' + take(/*line=*/1, 10));
    text += static_cast<char>('a' + take(/*line=*/2, kLetters));
  }
  return text;
}

// The provider reads numbers from the end.
constexpr std::string_view k1b = "\1\1";
constexpr std::string_view k1b2c = "\2\2\1\1";
constexpr std::string_view k3c4c = "\2\4\2\3";

// In each expected set, the second row holds the results for iterations that start at a letter.

MUTATION_TEST(RepeatIterations) {
  EXPECT_EQ(Fixture(HarnessLoop<3>, k1b2c, ProviderCodec()).Mutate(RepeatIterations),
            (Texts{"1b1b2c", "1b2c2c", "1b2c1b2c",  //
                   "1b2b2c", "1b2c2a", "1b2c1c2a"}));
  // A number with a wide range may differ in the copy.
  const Texts varied = Fixture(HarnessLoop<26>, k1b, ProviderCodec()).Mutate(RepeatIterations);
  EXPECT_TRUE(varied.contains("1b1z"));
  EXPECT_FALSE(varied.contains("1b2b"));
}

MUTATION_TEST(DropIterations) {
  EXPECT_EQ(Fixture(HarnessLoop<3>, k1b2c, ProviderCodec()).Mutate(DropIterations),
            (Texts{"2c", "1b", "",  //
                   "1c", "1b2a", "1a"}));
}

MUTATION_TEST(SpliceIterations) {
  EXPECT_EQ(Fixture(HarnessLoop<3>, k1b, ProviderCodec()).Cross(SpliceIterations, k3c4c),
            (Texts{"3c1b", "4c1b", "3c4c1b", "3c", "4c", "3c4c",  //
                   "1c4b", "1c1a", "1c4c1a", "1c4a", "1c", "1c4c"}));
}

}  // namespace
}  // namespace confute::internal::mutation_test
