#include "engine/support/abridge.h"

#include <gtest/gtest.h>

#include "tests/support/draw.h"

namespace confute::internal {
namespace {

std::string Times(size_t count, std::string_view text) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

TEST(Abridge, TextKeepsBothEndsInWholeCharacters) {
  const std::string longest(kMaxPrintedBytes, 'a');
  EXPECT_EQ(Abridged(longest), longest);
  EXPECT_EQ(Abridged("a" + Times(1000, "€") + "zz"),
            "a" + Times(321, "€") + " /* 1077 of 3003 bytes left out */ " + Times(320, "€") + "zz");
}

TEST(Abridge, AStringGivesItsOwnSize) {
  EXPECT_EQ(AbridgedValue('"' + Times(1000, "\\x00") + '"', 100),
            R"("\x00\x00\x00" /* 994 of 1000 bytes left out */ "\x00\x00\x00")");
  EXPECT_EQ(AbridgedValue(Printed(std::u32string(500, U'€')), 100),
            R"(U"\x20ac\x20ac" /* 496 of 500 elements left out */ "\x20ac\x20ac")");
  const std::string text(5000, 'a');
  EXPECT_NE(AbridgedValue(Printed(text.c_str())).find(" of 5000 bytes"), std::string::npos);
}

TEST(Abridge, AContainerKeepsWholeElements) {
  EXPECT_EQ(AbridgedValue(Printed(std::vector<std::string>(300, "}, \"")), 100),
            R"({"}, \"", /* 298 of 300 elements left out */ "}, \""})");
  EXPECT_EQ(AbridgedValue("{" + Times(99, "<A<B, C>>, ") + "...}", 100),
            "{<A<B, C>>, /* 98 of more than 99 elements left out */ ...}");
}

TEST(Abridge, ShortFieldsOutlastLongOnes) {
  struct Packet {
    std::string head = std::string(3000, 'h');
    int port = 8080;
    std::vector<int> tail = std::vector<int>(4000);
  };
  const std::string text = AbridgedValue(Printed(Packet()));
  for (const char* part : {"of 3000 bytes", ".port = 8080", "of 4000 elements"})
    EXPECT_NE(text.find(part), std::string::npos) << text;
}

TEST(Abridge, AnyTextFitsItsLimit) {
  constexpr std::string_view kPieces[] = {"{", "}", "\"", "\\", ", ", "'", "<", "\\x01", "é", "a"};
  for (uint64_t seed = 0; seed < 500; ++seed) {
    Random random(seed);
    std::string text = "{";
    while (text.size() < 600) text += Times(1 + random.SmallUpTo(50), kPieces[random.Below(10)]);
    text += "}";
    const size_t limit = 100 + random.Below(400);
    EXPECT_LE(AbridgedValue(text, limit).size(), limit) << text;
    EXPECT_LT(StartOfLine(WithHexEscapes(text), 56, "...").size(), 70U) << text;
  }
}

TEST(Abridge, TheStartOfALineGivesTheSizeOfWhatItCuts) {
  EXPECT_EQ(StartOfLine("first\nsecond", 40, "..."), "first");
  EXPECT_EQ(StartOfLine(Times(30, "é"), 40, "..."), Times(18, "é") + "...");
  EXPECT_EQ(StartOfLine("7, \"" + Times(90, "\\xff") + '"', 40, "..."),
            R"(7, "\xff\xff\xff... (90 bytes))");
  EXPECT_EQ(StartOfLine(Printed(std::vector<int>(50)), 30, "..."), "{0, 0, ... (50 elements)");
}

TEST(Abridge, HexEscapesKeepTheValue) {
  EXPECT_EQ(WithHexEscapes(R"("\0x\0001\001a\xff\\001")"), R"("\x00x\x00""1\x01""a\xff\\001")");
  EXPECT_EQ(WithHexEscapes(R"({'"', '\0', "\033b"})"), R"({'"', '\x00', "\x1b""b"})");
  const std::string spliced = WithHexEscapes(Printed(Times(100, "\1a")));
  EXPECT_EQ(AbridgedValue(spliced, 100),
            R"("\x01""a\x01""a" /* 192 of 200 bytes left out */ "\x01""a\x01""a")");
}

}  // namespace
}  // namespace confute::internal
