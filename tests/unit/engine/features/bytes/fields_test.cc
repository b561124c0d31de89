// Properties of the numbers within bytes, and of edits that keep them right.

#include <confute/confute.h>
#include <confute/for_all.h>
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "engine/features/bytes/checksum_repair.h"
#include "engine/features/bytes/sized_text.h"
#include "engine/features/bytes/tokens.h"

namespace confute::internal {
namespace {

// Wraps the text in one record for each encoding, the last one outermost.
SizedText Nest(std::string text, const std::vector<Encoding>& encodings) {
  std::vector<SizeField> sizes;
  for (const Encoding encoding : encodings) {
    const Spelling spelling = Spell(text.size(), encoding, encoding == Encoding::kDecimal ? 1 : 2);
    const size_t header = 2 + spelling.size;
    for (SizeField& inner : sizes) {
      inner.field.at += header;
      inner.begin += header;
    }
    sizes.push_back({{1, spelling.size, encoding}, text.size(), header});
    text.insert(0, "<:").insert(1, spelling.view()).push_back('>');
  }
  SizedText nested;
  nested.Assign(text);
  for (const SizeField& size : sizes) nested.Add(size);
  return nested;
}

TEST(SizedText, SizesFollowEditsAtAnyDepth) {
  const auto result = ForAll({.seed = 1, .runs = 3000}, [](Source& s) {
    const auto encodings = s.Draw(
        "encodings", gen::Vectors(gen::Elements({Encoding::kLittleEndian, Encoding::kBigEndian,
                                                 Encoding::kVarint, Encoding::kDecimal}),
                                  {.min_size = 1, .max_size = 4}));
    std::string content(s.Draw("size", gen::Integers<size_t>(1, 300)), 'x');
    SizedText text = Nest(content, encodings);
    const size_t at = s.Draw("at", gen::Integers<size_t>(0, content.size() - 1));
    const size_t erased = s.Draw("erased", gen::Integers<size_t>(0, content.size() - at));
    const std::string word(s.Draw("inserted", gen::Integers<size_t>(0, 300)), 'y');
    const size_t begin = text.sizes().back().begin + at;
    text.Replace({begin, begin + erased}, word);
    CONFUTE_CHECK_EQ(text.text(), Nest(content.replace(at, erased, word), encodings).text());
  });
  EXPECT_TRUE(result) << result;
}

// The fields may be wrong, since they are only guessed.
TEST(SizedText, AnyEditsKeepFieldsWithinTheText) {
  const auto result = ForAll({.seed = 1, .runs = 3000}, [](Source& s) {
    SizedText text;
    text.Assign(s.Draw("text", gen::Text({.min_size = 1,
                                          .max_size = 40,
                                          .alphabet = "\x01\x02\x05"
                                                      "19a"})),
                200);
    const auto place = [&] { return s.Draw(gen::Integers<size_t>(0, text.size())); };
    for (int step = 0; step < 8 && text.size() > 0; ++step) {
      const size_t at = std::min(place(), text.size() - 1);
      for (SizeField size : SizeCandidates(text.text(), at, /*is_text=*/false)) {
        for (const size_t begin : LikelyBegins(text.text(), size, text.sizes()))
          size.begin = s.Draw(gen::Any<bool>()) ? begin : size.begin;
        text.Extend(size, std::string(place() / 2, '\0'));
        break;
      }
      const size_t begin = place();
      const ByteRange range = {begin, std::max(begin, place())};
      text.ReplaceBeside(s.Draw(gen::Any<bool>()) ? place() : SIZE_MAX, range,
                         std::string(place(), '9'));
      CONFUTE_CHECK_LE(text.size(), 200U);
      for (size_t index = 0; index < text.sizes().size(); ++index) {
        CONFUTE_CHECK_LE(text.sizes()[index].field.end(), text.size());
        if (const auto record = RecordOf(text, index); record && record->count_at)
          CONFUTE_CHECK_LT(*record->count_at, text.size());
      }
    }
  });
  EXPECT_TRUE(result) << result;
}

TEST(Tokens, TokensAndLinesTileAText) {
  const auto result = ForAll({.seed = 1, .runs = 3000}, [](const std::string& text) {
    for (const auto span_at : {TokenAt, LineAt}) {
      for (size_t at = 0; at < text.size(); ++at) {
        const ByteRange span = span_at(text, at);
        CONFUTE_CHECK(span.begin <= at && at < span.end && span.end <= text.size());
        CONFUTE_CHECK(span_at(text, span.begin) == span &&
                      span_at(text, span.end).begin == span.end);
      }
    }
  });
  EXPECT_TRUE(result) << result;
}

TEST(SizedText, AMutantInheritsTheFieldsThatMoved) {
  const SizedText parent = Nest("some content", {Encoding::kBigEndian, Encoding::kBigEndian});
  SizedText child;
  child.Assign("header" + std::string(parent.text()));
  child.InheritFrom(parent);
  child.Replace({child.size() - 6, child.size() - 2}, "");
  EXPECT_EQ(child.text(),
            "header" +
                std::string(Nest("some con", {Encoding::kBigEndian, Encoding::kBigEndian}).text()));
}

std::vector<std::string> Patched(std::string_view text, const Mismatch& mismatch) {
  Case one;
  Node& node = one.nodes.emplace_back();
  node.kind = Kind::kString;
  one.StoreText(node, Alphabet::All(), text);
  std::vector<std::string> texts;
  for (const Patch& patch : FindPatches(one, mismatch))
    texts.push_back(std::string(text).replace(patch.range.begin, patch.range.size(), patch.bytes));
  return texts;
}

TEST(FindPatches, KnowsEachSpellingOfASum) {
  const Mismatch sums = {.integers = {0x4A4B, 0x6C6D}};
  EXPECT_THAT(Patched("JK KJ", sums), testing::UnorderedElementsAre("lm KJ", "JK ml"));
  EXPECT_THAT(Patched("*4A4B 6c6d", sums),
              testing::UnorderedElementsAre("*6C6D 6c6d", "*4A4B 4a4b"));
  EXPECT_THAT(Patched("=007|", {.integers = {200, 7}}), testing::Contains("=200|"));
  EXPECT_THAT(Patched("[old]", {.left = "new", .right = "old"}), testing::ElementsAre("[new]"));
}

}  // namespace
}  // namespace confute::internal
