#include <confute/gen/unicode.h>
#include <iconv.h>

#include <stdexcept>

#include "tests/support/generator_checks.h"

namespace confute::internal {
namespace {

// Decodes with the C library, which shares no code with the generators. Throws on invalid text.
template <class String>
std::u32string CodePointsOf(String text) {
  constexpr size_t kUnit = sizeof(typename String::value_type);
  static auto* const kConverter = iconv_open("UTF-32LE", kUnit == 1   ? "UTF-8"
                                                         : kUnit == 2 ? "UTF-16LE"
                                                                      : "UTF-32LE");
  std::u32string codes(text.size(), 0);
  char* in = reinterpret_cast<char*>(text.data());
  char* out = reinterpret_cast<char*>(codes.data());
  size_t in_left = text.size() * kUnit;
  size_t out_left = codes.size() * sizeof(char32_t);
  if (iconv(kConverter, &in, &in_left, &out, &out_left) != 0) {
    throw std::invalid_argument("invalid text: " + Printed(text));
  }
  return codes.substr(0, codes.size() - out_left / sizeof(char32_t));
}

struct UnicodeReach {
  std::set<char32_t> codes;
  std::set<size_t> sizes;
};

template <class G>
UnicodeReach ReachOfText(const G& generator, uint64_t count) {
  UnicodeReach reach;
  for (const auto& text : SampledValues(generator, count)) {
    const std::u32string codes = CodePointsOf(text);
    reach.codes.insert(codes.begin(), codes.end());
    reach.sizes.insert(codes.size());
    EXPECT_EQ(ThroughInverse(generator, text), text);
  }
  return reach;
}

std::vector<UnicodeReach> ReachOfEachEncoding(const gen::UnicodeOptions& options, uint64_t count) {
  return {ReachOfText(gen::Utf8(options), count), ReachOfText(gen::Utf16(options), count),
          ReachOfText(gen::Utf32(options), count)};
}

TEST(Unicode, ReachesEveryPlaneAndTheEdgesOfEachLength) {
  for (const UnicodeReach& reach : ReachOfEachEncoding({}, 2000)) {
    for (const char32_t edge :
         {0x0, 0x7F, 0x80, 0x7FF, 0x800, 0xD7FF, 0xE000, 0xFFFF, 0x10000, 0x10FFFF}) {
      EXPECT_TRUE(reach.codes.contains(edge)) << std::hex << uint32_t{edge};
    }
    std::set<char32_t> planes;
    for (const char32_t code : reach.codes) planes.insert(code >> 16);
    EXPECT_EQ(planes.size(), 17);
  }
}

TEST(Unicode, CountsSizesInCodePoints) {
  for (const UnicodeReach& reach : ReachOfEachEncoding({.min_size = 2, .max_size = 4}, 600)) {
    EXPECT_EQ(Printed(reach.sizes), "{2, 3, 4}");
  }
}

TEST(Unicode, KeepsToItsRange) {
  struct Row {
    char32_t first, last, highest;
  };
  for (const Row& row : {Row{'a', 'c', 'c'}, Row{' ', 0x80, 0x80}, Row{'A', 0xD900, 0xD7FF},
                         Row{0x3B1, 0x3C9, 0x3C9}, Row{0xD7FF, 0xE000, 0xE000}}) {
    for (const UnicodeReach& reach :
         ReachOfEachEncoding({.min_code_point = row.first, .max_code_point = row.last}, 300)) {
      EXPECT_EQ(*reach.codes.begin(), row.first);
      EXPECT_EQ(*reach.codes.rbegin(), row.highest);
    }
  }
}

TEST(Utf8, StoresValidTextAsItselfAndFoldsTheRest) {
  EXPECT_EQ(FromBytes(gen::Utf8(), "\x0Dkey=é€😀").value, "key=é€😀");
  EXPECT_EQ(FromBytes(gen::Utf8(), "\x07\xBF\xE2z\xED\xA0\x80\xC0").value,
            "\U0010FFFF\u2000z\uD000\xC2\x80");
}

TEST(Unicode, SaysWhyItRefusesASeed) {
  for (const char* text :
       {"a\x80", "a\xC0\x80", "a\xED\xA0\x80", "a\xF4\x90\x80\x80", "a\xE2\x82"}) {
    EXPECT_EQ(RefusalOf(gen::Utf8(), text), "it is not valid UTF-8 at index 1");
  }
  EXPECT_EQ(RefusalOf(gen::Utf16(), {u'a', 0xD800}), "it is not valid UTF-16 at index 1");
  EXPECT_EQ(RefusalOf(gen::Utf16(), {0xDC00, 0xDC00}), "it is not valid UTF-16 at index 0");
  EXPECT_EQ(RefusalOf(gen::Utf32(), {char32_t{0x110000}}), "it is not valid UTF-32 at index 0");
  EXPECT_EQ(RefusalOf(gen::Utf8({.max_code_point = 0xFF}), "€"),
            "U+20AC is not in [U+0000, U+00FF]");
  EXPECT_EQ(RefusalOf(gen::Utf8({.min_size = 2}), "€"), "its size, 1, is below min_size, 2");
}

TEST(Unicode, RefusesImpossibleRanges) {
  EXPECT_MISUSE(gen::Utf8({.min_code_point = 'b', .max_code_point = 'a'}), "is empty");
  EXPECT_MISUSE(gen::Utf16({.min_code_point = 0xD800, .max_code_point = 0xDFFF}),
                "only surrogates");
  EXPECT_MISUSE(gen::Utf32({.max_code_point = 0x110000}), "goes past");
}

}  // namespace
}  // namespace confute::internal
