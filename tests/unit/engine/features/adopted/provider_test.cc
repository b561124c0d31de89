// Our FuzzedDataProvider against the compiler's own, on random calls over random inputs.

#if __has_include(<fuzzer/FuzzedDataProvider.h>)

// NOLINTNEXTLINE(readability-identifier-naming)
#define FuzzedDataProvider InstalledProvider
#include <fuzzer/FuzzedDataProvider.h>
#undef FuzzedDataProvider
#undef LLVM_FUZZER_FUZZED_DATA_PROVIDER_H_

#include <gtest/gtest.h>

#include <cmath>
#include <sstream>

#include "engine/choice/random_supplier.h"
#include "engine/codec/decoder.h"
#include "engine/features/adopted/provider_codec.h"
#include "engine/features/adopted/provider_recorder.h"
#include "engine/include/adopt/fuzzer/FuzzedDataProvider.h"
#include "engine/support/mapping.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

constexpr uint64_t kProviderSeeds = 10'000;

// Makes the calls that a seed stands for, and writes down every result.
template <class Provider>
class CallScript {
 public:
  CallScript(const void* data, size_t size, uint64_t seed, bool logs_position)
      : provider_(static_cast<const uint8_t*>(data), size), random_(seed) {
    for (uint64_t calls = 1 + random_.Below(12); calls > 0; --calls) {
      Call();
      if (logs_position) log_ << " @" << provider_.remaining_bytes();
      log_ << '\n';
    }
  }

  std::string log() const { return log_.str(); }

 private:
  enum class Colour { kRed, kGreen, kBlue, kMaxValue = kBlue };

  template <class T>
  void Whole() {
    const auto bound = [&] {
      const uint64_t bits = random_.SmallUpTo(UINT64_MAX);
      return static_cast<T>(random_.OneIn(2) ? bits : ~bits);
    };
    const T a = bound();
    const T b = random_.OneIn(8) ? a : bound();
    log_ << +(random_.OneIn(3) ? provider_.template ConsumeIntegral<T>()
                               : provider_.ConsumeIntegralInRange(std::min(a, b), std::max(a, b)));
  }

  template <class T>
  void Real() {
    using Limits = std::numeric_limits<T>;
    const T scaled = std::ldexp(static_cast<T>(random_.Fraction()), random_.Below(80) - 40);
    const T bounds[] = {
        0, 1, scaled, Limits::max(), Limits::max() / 3, Limits::denorm_min(), Limits::infinity()};
    const auto bound = [&] {
      const T magnitude = random_.Pick(bounds);
      return random_.OneIn(2) ? magnitude : -magnitude;
    };
    const T a = bound();
    const T b = bound();
    const uint64_t method = random_.Below(4);
    const T value = method == 0 ? provider_.template ConsumeProbability<T>()
                    : method == 1
                        ? provider_.template ConsumeFloatingPoint<T>()
                        : provider_.ConsumeFloatingPointInRange(std::min(a, b), std::max(a, b));
    log_ << std::hexfloat << (std::isnan(value) ? Limits::quiet_NaN() : value);
  }

  void Bytes(const auto& bytes) { log_ << std::string(bytes.begin(), bytes.end()); }

  void Text() {
    const size_t size = random_.OneIn(40) ? SIZE_MAX : random_.SmallUpTo(20);
    char buffer[20] = {};
    switch (random_.Below(random_.OneIn(4) ? 8 : 6)) {
      case 0:
        return Bytes(provider_.template ConsumeBytes<uint8_t>(size));
      case 1:
        return Bytes(provider_.ConsumeBytesWithTerminator(size, '$'));
      case 2:
        return Bytes(provider_.ConsumeBytesAsString(size));
      case 3:
        return Bytes(provider_.ConsumeRandomLengthString(size));
      case 4:
        return Bytes(provider_.ConsumeRandomLengthString());
      case 5:
        return Bytes(std::string_view(buffer, provider_.ConsumeData(buffer, size % 21)));
      case 6:
        return Bytes(provider_.template ConsumeRemainingBytes<char>());
      default:
        return Bytes(provider_.ConsumeRemainingBytesAsString());
    }
  }

  void Pick() {
    constexpr int kArray[] = {3, 1, 4, 15, 9};
    log_ << provider_.ConsumeBool();
    log_ << static_cast<int>(provider_.template ConsumeEnum<Colour>());
    log_ << provider_.PickValueInArray(kArray);
    log_ << provider_.PickValueInArray(std::array{0.5});
    log_ << provider_.PickValueInArray({"a", "b", "c"});
  }

  void Call() {
    using Self = CallScript;
    static constexpr void (Self::*kCalls[])() = {&Self::Whole<int8_t>,
                                                 &Self::Whole<uint8_t>,
                                                 &Self::Whole<int16_t>,
                                                 &Self::Whole<uint16_t>,
                                                 &Self::Whole<int32_t>,
                                                 &Self::Whole<uint32_t>,
                                                 &Self::Whole<int64_t>,
                                                 &Self::Whole<uint64_t>,
                                                 &Self::Whole<char>,
                                                 &Self::Whole<bool>,
                                                 &Self::Real<float>,
                                                 &Self::Real<double>,
                                                 &Self::Real<long double>,
                                                 &Self::Pick,
                                                 &Self::Text,
                                                 &Self::Text,
                                                 &Self::Text,
                                                 &Self::Text};
    (this->*random_.Pick(kCalls))();
  }

  Provider provider_;
  Random random_;
  std::ostringstream log_;
};

std::string ProviderInput(uint64_t seed) {
  Random random(~seed);
  std::string input(random.UpTo(random.OneIn(2) ? 12 : 100), '\0');
  constexpr char kNotable[] = {'\\', '\\', '\0', '\xff'};
  for (char& byte : input)
    byte = random.OneIn(3) ? random.Pick(kNotable) : static_cast<char>(random.Next());
  return input;
}

std::string InstalledLog(std::string_view input, uint64_t seed, bool logs_position) {
  return CallScript<InstalledProvider>(input.data(), input.size(), seed, logs_position).log();
}

std::string RecordedLog(Supplier& supplier, CaseBuffer& buffer, uint64_t seed, bool logs_position) {
  Chooser chooser(buffer, supplier);
  const ProviderRecorder recorder(chooser);
  return CallScript<FuzzedDataProvider>(recorder.data(), recorder.size(), seed, logs_position)
      .log();
}

TEST(Provider, DecodesAsTheInstalledOneDoes) {
  const Mapping<CaseBuffer> buffer;
  for (uint64_t seed = 0; seed < kProviderSeeds; ++seed) {
    const std::string input = ProviderInput(seed);
    const std::string expected = InstalledLog(input, seed, true);
    ASSERT_EQ(CallScript<FuzzedDataProvider>(input.data(), input.size(), seed, true).log(),
              expected)
        << "seed " << seed;
    Decoder decoder(input);
    ASSERT_EQ(RecordedLog(decoder, *buffer, seed, true), expected) << "seed " << seed;
  }
}

TEST(Provider, EncodesWhatItRecordedForTheInstalledOne) {
  const Mapping<CaseBuffer> buffer;
  for (uint64_t seed = 0; seed < kProviderSeeds; ++seed) {
    const std::string input = ProviderInput(seed);
    Decoder decoder(input);
    const std::string recorded = RecordedLog(decoder, *buffer, seed, false);
    ASSERT_EQ(InstalledLog(ProviderCodec().Encode(buffer->view()), seed, false), recorded)
        << "seed " << seed;
  }
}

TEST(Provider, EncodesWhatItRehearsedForTheInstalledOne) {
  const Mapping<CaseBuffer> buffer;
  for (uint64_t seed = 0; seed < kProviderSeeds; ++seed) {
    RandomSupplier supplier(seed, {});
    const std::string rehearsed = RecordedLog(supplier, *buffer, seed, false);
    ASSERT_EQ(InstalledLog(ProviderCodec().Encode(buffer->view()), seed, false), rehearsed)
        << "seed " << seed;
  }
}

}  // namespace
}  // namespace confute::internal

#endif
