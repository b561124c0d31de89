// Each pass on the structure within a string, run alone.

#include <algorithm>
#include <charconv>
#include <sstream>
#include <string>
#include <string_view>

#include "engine/features/bytes/bytes.h"
#include "tests/support/pass_test.h"

namespace confute::internal::pass_test {
namespace {

bool Has(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

bool AreBracketsBalanced(std::string_view text) {
  int depth = 0;
  for (const char c : text) {
    if ((depth += c == '(' ? 1 : c == ')' ? -1 : 0) < 0) return false;
  }
  return depth == 0;
}

TEST_PASS(DeleteLinesAndTokens, KeepsWholeWords,
          "\"first line\nthe needle (in some hay) is in a long haystack\nlast\"", R"("needle")") {
  const std::string text = DrawText(s);
  CONFUTE_CHECK(!Has(text, "needle"));
}

TEST_PASS(UnwrapGroups, LiftsTheInnerOne, R"x("f(g(h(x), 2), 3)")x", R"x("(x)")x") {
  const std::string text = DrawText(s);
  CONFUTE_CHECK(!AreBracketsBalanced(text) || !Has(text, "(x)"));
}

TEST_PASS(ShortenNames, RenamesAllUsesTogether, R"("count=1234;a=count")", R"("b=0;a=b")") {
  const std::string text = DrawText(s);
  const std::string name = text.substr(0, text.find('='));
  CONFUTE_CHECK(name == "a" || !text.ends_with(";a=" + name));
}

TEST_PASS(DeleteShortRuns, DeletesAnOperatorWithItsOperand, R"("1+2+3+4")", R"("1+4")") {
  const std::string text = DrawText(s);
  bool is_a_sum = text.size() % 2 == 1;
  for (size_t i = 0; i < text.size(); ++i) is_a_sum &= (text[i] == '+') == (i % 2 == 1);
  CONFUTE_CHECK(!is_a_sum || !text.starts_with('1') || !text.ends_with('4'));
}

TEST_PASS(DeletePairs, DeletesMarksThatComeInTwos, R"("*bold*!")", R"("bold!")") {
  const std::string text = DrawText(s);
  CONFUTE_CHECK(text != "*bold*!" && text != "bold!");
}

TEST_PASS(DeleteCountedItems, LowersTheCount, "\"4\n5 6 7 8\n1 2 3 4\n\"", "\"1\n7\n3\n\"") {
  std::istringstream in(DrawText(s));
  size_t count = 0;
  in >> count;
  Numbers numbers;
  for (int number = 0; in >> number;) numbers.push_back(number);
  CONFUTE_CHECK(numbers.size() != 2 * count || !Contains(numbers, 7));
}

// Whether the text is a list of "SIZE:CONTENT" in which "!" lies `depth` deep.
bool HasMarkAtDepth(std::string_view text, int depth) {
  if (depth == 0) return text.starts_with('!');
  bool has_mark = false;
  while (!text.empty()) {
    size_t size = 0;
    const char* const end = std::from_chars(text.begin(), text.end(), size).ptr;
    text.remove_prefix(end - text.begin());
    if (!text.starts_with(':') || size >= text.size()) return false;
    has_mark |= HasMarkAtDepth(text.substr(1, size), depth - 1);
    text.remove_prefix(1 + size);
  }
  return has_mark;
}

TEST_PASS(ShrinkRecords, KeepsNestedSizesRight, R"("3:abc21:2:de14:!and some more1:f")",
          R"("3:1:!")") {
  CONFUTE_CHECK(!HasMarkAtDepth(DrawText(s), 2));
}

// Two bytes with the lower first.
std::string Word(size_t value) { return {static_cast<char>(value), '\0'}; }

TEST_PASS(ShrinkOffsetTables, MovesAllOffsetsTogether,
          "\"\3" + Word(9) + Word(12) + Word(15) + "..a..!..c\"", "\"\1" + Word(3) + "!\"") {
  const std::string text = DrawText(s);
  const size_t table_end = text.empty() ? 1 : 1 + 2 * text[0];
  bool has_mark = false;
  for (size_t at = 1; at < table_end; at += 2) {
    const size_t offset = table_end <= text.size() ? text[at] + 256 * text[at + 1] : 0;
    if (offset < table_end || offset > text.size()) return;
    has_mark |= text[offset] == '!';
  }
  CONFUTE_CHECK(!has_mark);
}

// The size comes before the content, and again after it with its bits flipped.
TEST_PASS(ShrinkRecords, KeepsTheCopiesOfASizeRight, '"' + Word(7) + "abc!efg\xF8\xFF\"",
          '"' + Word(1) + "!\xFE\xFF\"") {
  const std::vector<uint8_t> bytes = s.Draw(gen::Bytes());
  const size_t size = bytes.size() - 4;
  if (bytes.size() < 4 || bytes[0] != size || bytes[1] != 0 || bytes[size + 2] != 255 - size ||
      bytes[size + 3] != 255)
    return;
  CONFUTE_CHECK(std::count(bytes.begin(), bytes.end(), '!') == 0);
}

}  // namespace
}  // namespace confute::internal::pass_test
