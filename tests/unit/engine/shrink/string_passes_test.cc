// Each pass on the text of strings, run alone.

#include <algorithm>
#include <string>
#include <string_view>

#include "engine/observe/comparisons.h"
#include "tests/support/pass_test.h"

namespace confute::internal::pass_test {
namespace {

TEST_PASS(ShortenStrings, ToTheBytesThatMatter, R"("hello, world")", R"("ew")") {
  const std::string text = DrawText(s);
  CONFUTE_CHECK(text.find('e') == text.npos || text.find('w') == text.npos);
}

TEST_PASS(ShortenStrings, ThatMustStayEqual, R"("text" "text")", R"("x" "x")") {
  const std::string text = DrawText(s);
  CONFUTE_CHECK(DrawText(s) != text || text.find('x') == text.npos);
}

TEST_PASS(DeleteSingleBytes, FromALongString,
          '"' + std::string(600, 'a') + '-' + std::string(600, 'a') + '"',
          '"' + std::string(1200, 'a') + '"') {
  const std::string text = DrawText(s);
  CONFUTE_CHECK(std::count(text.begin(), text.end(), 'a') < 1200);
}

TEST_PASS(SimplifyStrings, LowersAndSortsBytes, R"("44x44")", R"("0000m")") {
  const std::string text = DrawText(s);
  CONFUTE_CHECK(text.find_first_of("mnopqrstuvwxyz") == text.npos);
}

// Logs the comparison, as the hooks of a fuzzer would.
bool EqualsKeyword(std::string_view text, std::string_view keyword) {
  if (comparison_routing.is_logging) comparison_log.AddMismatch(/*address=*/1, text, keyword, {});
  return text == keyword;
}

TEST_PASS(SubstituteWords, FindsAShorterKeyword, R"("continue")", R"("if")") {
  const std::string word = DrawText(s);
  CONFUTE_CHECK(!EqualsKeyword(word, "if") && !EqualsKeyword(word, "continue"));
}

}  // namespace
}  // namespace confute::internal::pass_test
