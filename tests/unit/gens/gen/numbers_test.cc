#include <cfloat>
#include <chrono>
#include <cmath>

#include "tests/unit/gens/gen/reach.h"

namespace confute::internal {
namespace {

using namespace std::chrono_literals;

enum class Status : int16_t { kOk = 200, kLost = -1, kMissing = 404, kHuge = 1 << 14 };
enum Mode { kRead = 1, kWrite = 2, kBoth = 3 };
enum class Far : uint32_t { kAway = 70'001 };
enum class Service { kHttp = 80, kAlt = 8080, kMax = INT32_MAX };
enum class Signed { kLow = 1, kTop = INT32_MIN };

TEST(WideIntegers, StayInRangeAcrossAWordAndReachTheirEnds) {
  const Int128 word = Int128{1} << 64;
  EXPECT_EQ(Domain(gen::Integers(word - 1, word + 1)),
            "18446744073709551615 18446744073709551616 18446744073709551617");
  EXPECT_EQ(Domain(gen::Integers<Int128>(-2, 1)), "-1 -2 0 1");
  EXPECT_EQ(Simplest(gen::Integers(-2 * word, -word)), "-18446744073709551616");
  EXPECT_EQ(Sampler(gen::Any<Int128>()).From(std::string(17, '\xff')),
            "-170141183460469231731687303715884105728");
  EXPECT_EQ(LostInInversion(gen::Any<std::pair<Int128, Uint128>>()), "");
}

TEST(Enums, AreFoundByReflection) {
  EXPECT_EQ(Domain(gen::Any<Status>()), "Status::kHuge Status::kLost Status::kMissing Status::kOk");
  EXPECT_EQ(Simplest(gen::Any<Status>()), "Status::kOk");
  EXPECT_EQ(Domain(gen::Any<Mode>()), "Mode::kBoth Mode::kRead Mode::kWrite");
  EXPECT_EQ(Refusal(gen::Any<Status>(), Status{7}), ": Status(7) is no enumerator");
  EXPECT_EQ(Sampler(gen::Any<std::byte>()).From("\xff"), "std::byte{255}");
}

TEST(Enums, TakeFarEnumeratorsAfterTheOthers) {
  const auto ports = gen::Enumerators({Service::kAlt, Service::kHttp});
  EXPECT_EQ(Domain(ports), "Service(8080) Service::kHttp");
  EXPECT_EQ(Sampler(ports).From("\1"), "Service(8080)");
  EXPECT_EQ(LostInInversion(ports), "");
  EXPECT_EQ(Domain(gen::Enumerators<Service>()), "Service::kHttp");
}

TEST(Flags, AreAnySubset) {
  EXPECT_EQ(Domain(gen::Flags({1, 8})), "0 1 8 9");
  EXPECT_EQ(Domain(gen::Flags<Mode>()), "Mode(0) Mode::kBoth Mode::kRead Mode::kWrite");
  EXPECT_EQ(LostInInversion(gen::Flags({1, 6, 64})), "");
  EXPECT_EQ(Refusal(gen::Flags({1, 6}), 3), ": 3 is not made of the flags");
}

TEST(NonZero, LeavesOutOnlyZero) {
  EXPECT_EQ(Domain(gen::NonZero(-2, 2)), "-1 -2 1 2");
  EXPECT_EQ(Domain(gen::NonZero(-2, 0)), "-1 -2");
  EXPECT_EQ(Simplest(gen::NonZero<unsigned>()), "1");
  EXPECT_EQ(Domain(gen::NonZero(-DBL_TRUE_MIN, DBL_TRUE_MIN)), "-5e-324 5e-324");
  EXPECT_EQ(LostInInversion(gen::NonZero<int8_t>()), "");
}

TEST(Floats, HonourTheirOptions) {
  const double next = std::nextafter(1.0, 2);
  EXPECT_EQ(Domain(gen::Floats(1.0, next, {.exclude_min = true})), "1.0000000000000002");
  EXPECT_EQ(Domain(gen::Floats(1.0, next, {.exclude_max = true})), "1.0");
  EXPECT_EQ(Domain(gen::Floats(0.0, DBL_MIN, {.allow_subnormal = false})),
            "0.0 2.2250738585072014e-308");
  EXPECT_EQ(Domain(gen::Floats(0.0, DBL_MIN, {.exclude_min = true, .allow_subnormal = false})),
            "2.2250738585072014e-308");
  EXPECT_EQ(Domain(gen::Floats(DBL_MAX, HUGE_VAL, {.allow_infinity = false})),
            "1.7976931348623157e+308");
  const Sampler one_or_nan = gen::Floats(1.0F, 1.0F, {.allow_nan = true});
  EXPECT_EQ(one_or_nan.From(std::string("\0\0\xc0\xff", 4)), "-NAN");
  const std::set<std::string> nans = Values(one_or_nan);
  for (const char* value : {"1.0", "NAN", "SNAN(0x200000)"})
    EXPECT_TRUE(nans.contains(value)) << value;
  for (const std::string& value : nans)
    EXPECT_TRUE(value == "1.0" || value.find("NAN") != value.npos);
  EXPECT_FALSE(Values(gen::Floats<float>()).contains("NAN"));
  EXPECT_TRUE(Values(gen::Floats<float>()).contains("INFINITY"));
}

TEST(Floats, RunBackwards) {
  EXPECT_EQ(LostInInversion(gen::Any<std::tuple<float, double, long double>>()), "");
  EXPECT_EQ(ThroughInverse(gen::Any<long double>(), LDBL_MAX), LDBL_MAX);
  EXPECT_EQ(Refusal(gen::Floats(0, 1), 1.5), ": 1.5 is not in [0.0, 1.0]");
}

template <class T>
std::string SignallingNanThroughInverse() {
  return Printed(ThroughInverse(gen::Any<T>(), std::numeric_limits<T>::signaling_NaN()).value());
}

TEST(Floats, KeepThePayloadOfANan) {
  EXPECT_EQ(Sampler(gen::Any<float>()).From("\x01\x02\x83\xff"), "-SNAN(0x30201)");
  EXPECT_EQ(Sampler(gen::Any<double>()).From(std::string(8, '\xff')), "-NAN(0x7ffffffffffff)");
  EXPECT_EQ(SignallingNanThroughInverse<float>(), "SNAN(0x200000)");
  EXPECT_EQ(SignallingNanThroughInverse<double>(), "SNAN(0x4000000000000)");
  EXPECT_TRUE(SignallingNanThroughInverse<long double>().starts_with("SNAN(0x"));
}

TEST(Floats, KeepTheLowPayloadOfALongDouble) {
  for (const char* payload : {"0x1", "0x7ff", "0x800", "0x4000000000401"}) {
    const long double nan = -std::nanl(payload);
    EXPECT_EQ(Printed(ThroughInverse(gen::Any<long double>(), nan).value()), Printed(nan));
  }
  // Further digits have never changed the plain NaN.
  const std::string plain = std::string(6, '\0') + "\xf8\x7f\1" + std::string(10, '\7');
  EXPECT_EQ(Sampler(gen::Any<long double>()).From(plain), "NAN");
}

TEST(Time, ComesInTheFinerUnit) {
  EXPECT_EQ(Domain(gen::Durations(999ms, 1s)),
            "std::chrono::milliseconds(1000) std::chrono::milliseconds(999)");
  const std::chrono::sys_seconds start(1h);
  EXPECT_EQ(Simplest(gen::TimePoints(start, start + 1s)), "epoch + std::chrono::seconds(3600)");
  EXPECT_EQ(Simplest(gen::Any<std::chrono::duration<double>>()),
            "std::chrono::duration<double, std::ratio<1, 1>>(0.0)");
  EXPECT_EQ(LostInInversion(gen::Any<std::chrono::system_clock::time_point>()), "");
}

TEST(NumbersDeathTest, ImpossibleRequestsAreErrors) {
  EXPECT_MISUSE(gen::NonZero(0, 0), "holds only zero");
  EXPECT_MISUSE(gen::Floats(1, 1, {.exclude_max = true}), "the range is empty");
  EXPECT_MISUSE(gen::Durations(2s, 1s), R"(Durations\(std::chrono::seconds\(2\))");
  EXPECT_MISUSE(Simplest(gen::Enumerators<Far>()), "Far has no enumerator .* gen::Elements");
  EXPECT_MISUSE(gen::Flags<Signed>(), "Signed::kTop is the sign bit");
}

}  // namespace
}  // namespace confute::internal
