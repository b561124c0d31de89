#include "engine/support/escape.h"

#include <gtest/gtest.h>

#include "engine/report/fuzzer_log.h"

namespace confute::internal {
namespace {

TEST(Escape, ForTerminalKeepsLayoutAndUtf8) {
  EXPECT_EQ(ForTerminal("a\n\tb é"), "a\n\tb é");
  EXPECT_EQ(ForTerminal({"\x1b[m\r\x7f\0", 6}), R"(\x1b[m\x0d\x7f\x00)");
}

TEST(Escape, ForFuzzerLogHidesWhatLooksLikeAReport) {
  EXPECT_EQ(ForFuzzerLog(R"("SUMMARY: AddressSanitizer:1")"),
            R"("SUMMARY\072 AddressSaniti\172er:1")");
  EXPECT_EQ(ForFuzzerLog("Test unit failed:DEDUP_TOKEN:"),
            R"(Test\040unit failed\072DEDUP_TOKEN\072)");
  EXPECT_EQ(ForFuzzerLog(R"("a.py\", line")"), R"("a.p\171\", line")");
  EXPECT_EQ(ForFuzzerLog("{.port = std::nullopt}"), "{.port = std::nullopt}");
}

TEST(Escape, ForShellQuotesOnlyWhenItMust) {
  EXPECT_EQ(ForShell("--out=a/b.c"), "--out=a/b.c");
  EXPECT_EQ(ForShell(""), "''");
  EXPECT_EQ(ForShell("a $b"), "'a $b'");
  EXPECT_EQ(ForShell("it's"), R"('it'\''s')");
  EXPECT_EQ(ForShell("'\\\n\x1b"), R"($'\'\\\n\x1b')");
}

}  // namespace
}  // namespace confute::internal
