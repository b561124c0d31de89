#include <confute/confute.h>
#include <gtest/gtest.h>

#include <cmath>

#include "engine/choice/size.h"
#include "engine/codec/encoder.h"
#include "tests/support/draw.h"

namespace confute::internal {
namespace {

using namespace std::string_view_literals;

// Saved corpora depend on these bytes.
template <class G>
void ExpectStored(const G& generator, std::string_view bytes, std::string_view text) {
  const auto drawn = FromBytes(generator, bytes);
  EXPECT_EQ(Printed(drawn.value), text);
  EXPECT_EQ(Encode(drawn.choices), bytes) << text;
}

TEST(Codec, StoresIntegersAsThemselvesInTheFewestBytes) {
  ExpectStored(gen::Integers(0, 255), "\xff", "255");
  ExpectStored(gen::Integers(-128, 127), "\x80", "-128");
  ExpectStored(gen::Integers(-1, 128), "\xff\xff", "-1");
  ExpectStored(gen::Integers(1000, 1000000), "\x31\xde\x0b\0"sv, "777777");
  ExpectStored(gen::Any<int64_t>(), "\xfe\xff\xff\xff\xff\xff\xff\xff", "-2");
  ExpectStored(gen::Any<bool>(), "\1", "true");
}

TEST(Codec, StoresFloatsAsTheirBits) {
  ExpectStored(gen::Any<float>(), "\0\0\xc0\x3f"sv, "1.5");
  ExpectStored(gen::Floats(-2.0, 2.0), "\0\0\0\0\0\0\xf8\xbf"sv, "-1.5");
}

TEST(Codec, StoresStringsAfterTheirSize) {
  ExpectStored(gen::Text(), "\2xy", "\"xy\"");
  ExpectStored(gen::Rest(), "\2\3", "{2, 3}");
  const std::string text(254, 'x');
  ExpectStored(gen::Text(), "\xfe" + text, '"' + text + '"');
  ExpectStored(gen::Text(), std::string("\xff\xff\0\0\0y"sv) + text, "\"y" + text + '"');
}

TEST(Codec, StoresAFlagBeforeEachElementAndAnIndexBeforeAnAlternative) {
  ExpectStored(gen::Any<std::vector<int8_t>>(), "\1\5\1\6\0"sv, "{5, 6}");
  ExpectStored(gen::Any<std::variant<uint8_t, std::string>>(), "\1\1x", "\"x\"");
  ExpectStored(gen::Elements({10, 20, 30}), "\2", "30");
  ExpectStored(gen::Just(7), "", "7");
}

TEST(Codec, FoldsWhatIsOutOfRangeAndPadsWhatIsMissing) {
  EXPECT_EQ(FromBytes(gen::Integers(1, 10), "\x0c").value, 3);
  EXPECT_EQ(FromBytes(gen::Integers(-10, -1), "\x0c").value, -3);
  EXPECT_EQ(FromBytes(gen::Any<int>(), "\1\1").value, 257);
  EXPECT_EQ(FromBytes(gen::Text(), "\11xy").value, "xy");
  EXPECT_EQ(FromBytes(gen::Text({.min_size = 3}), "\1xy").value, "x00");
}

TEST(Codec, AFullEncoderKeepsCountingAndStaysInItsBuffer) {
  const Case choices = FromBytes(gen::Text(), "\5hello").choices;
  std::vector<char> room(3);
  NativeEncoder encoder(room);
  encoder.Write(choices, 0, 1);
  EXPECT_GT(encoder.size(), room.size());
  EXPECT_EQ(encoder.size(), 6U);
}

std::string Nested(Source& s) {
  const auto pair = [](Source& inner) {
    const std::string left = inner.Draw(Nested);
    return "(" + left + inner.Draw(Nested) + ")";
  };
  return s.Draw(gen::OneOf(pair, gen::Text({.max_size = 2, .alphabet = "xy"})));
}

struct Subject {
  const char* simplest;
  Gen<std::string> printed;
};

template <class G>
Subject SubjectOf(const char* simplest, const G& generator) {
  return {simplest, [generator](Source& s) { return Printed(s.Draw(generator)); }};
}

std::vector<Subject> Subjects() {
  const auto dependent = [](Source& s) {
    const int lo = s.Draw("lo", gen::Integers(-300, 300));
    return s.Draw("hi", gen::Integers(lo, 300));
  };
  const auto after_rest = [](Source& s) {
    const size_t size = s.Draw(gen::Rest()).size();
    return size + s.Draw(gen::Integers(5, 9));
  };
  return {
      SubjectOf("0", gen::Any<int64_t>()),
      SubjectOf("1000", gen::Integers(1000, 1000000)),
      SubjectOf("-5", gen::Integers(INT32_MIN, -5)),
      SubjectOf("0.0", gen::Any<float>()),
      SubjectOf("0.0", gen::Any<long double>()),
      SubjectOf("-1.25", gen::Floats(-9.0, -1.25)),
      SubjectOf("\"aa\"", gen::Text({.min_size = 2, .max_size = 300, .alphabet = "Zaé"})),
      SubjectOf("{0}", gen::Bytes({.min_size = 1, .max_size = 4})),
      SubjectOf("{3, 3}", gen::Vectors(gen::Integers(3, 9), {.min_size = 2, .max_size = 5})),
      SubjectOf("{}", gen::Any<std::vector<std::variant<uint8_t, std::string>>>()),
      SubjectOf("0", gen::Filter(gen::Any<int>(), [](int x) { return x % 2 == 0; })),
      SubjectOf("0", dependent),
      SubjectOf("5", after_rest),
      {nullptr, Nested},  // Zeros choose its first alternative, which is not its simplest.
  };
}

TEST(Codec, NoBytesAndZeroBytesGiveTheSimplestValue) {
  for (const auto& [simplest, printed] : Subjects()) {
    if (simplest == nullptr) continue;
    EXPECT_EQ(FromBytes(printed, "").value, simplest);
    if (FromBytes(printed, "").choices.nodes.back().Has(kUnstored)) continue;  // Rest takes zeros.
    for (const size_t size : {1, 3, 64}) {
      EXPECT_EQ(FromBytes(printed, std::string(size, '\0')).value, simplest);
    }
  }
}

void ExpectSameCase(const Drawn<std::string>& a, const Drawn<std::string>& b) {
  EXPECT_EQ(a.value, b.value);
  EXPECT_EQ(Hash(a.choices), Hash(b.choices)) << a.value.value();
  EXPECT_TRUE(std::is_eq(CompareSize(a.choices, b.choices))) << a.value.value();
}

TEST(Codec, EncodingAndReplayBothGiveTheSameCase) {
  for (const Subject& subject : Subjects()) {
    int valid = 0;
    for (uint64_t number = 0; number < 200 && !HasFailure(); ++number) {
      const auto drawn = Sample(subject.printed, number);
      if (drawn.verdict != Verdict::kPassed) continue;
      ++valid;
      ExpectSameCase(drawn, FromBytes(subject.printed, Encode(drawn.choices)));
      ExpectSameCase(drawn, FromCase(subject.printed, drawn.choices));
    }
    ASSERT_GT(valid, 150);
  }
}

}  // namespace
}  // namespace confute::internal
