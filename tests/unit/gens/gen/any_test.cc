#include <confute/confute.h>
#include <gtest/gtest.h>
#include <netinet/in.h>
#include <sys/utsname.h>
#include <termios.h>

#include <array>
#include <cmath>
#include <map>

#include "tests/support/draw.h"

namespace confute::internal {
namespace {

using namespace std::string_view_literals;

template <class T>
std::string AnyFrom(std::string_view bytes) {
  return Printed(FromBytes(gen::Any<T>(), bytes).value.value());
}

template <class T, class Predicate>
bool AnyReaches(Predicate predicate) {
  for (uint64_t seed = 0; seed < 2000; ++seed) {
    if (predicate(FromSeed(gen::Any<T>(), seed).value.value())) return true;
  }
  return false;
}

TEST(Any, MakesNumbersAndStrings) {
  EXPECT_EQ(AnyFrom<bool>("\3"), "true");
  EXPECT_EQ(AnyFrom<char>("\xff"), R"('\xff')");
  EXPECT_EQ(AnyFrom<int8_t>("\x80"), "-128");
  EXPECT_EQ(AnyFrom<uint16_t>("\xff\xff"), "65535");
  EXPECT_EQ(AnyFrom<float>("\0\0\x80\xff"sv), "-INFINITY");
  EXPECT_EQ(AnyFrom<std::string>("\2\xff\0"sv), R"("\xff\0")");
}

TEST(Any, ReachesTheValuesThatBreakCode) {
  EXPECT_TRUE(AnyReaches<int>([](int x) { return x == INT32_MIN; }));
  EXPECT_TRUE(AnyReaches<uint64_t>([](uint64_t x) { return x == UINT64_MAX; }));
  EXPECT_TRUE(AnyReaches<double>([](double x) { return std::isnan(x); }));
  EXPECT_TRUE(AnyReaches<double>([](double x) { return std::isinf(x); }));
  EXPECT_TRUE(AnyReaches<double>([](double x) { return x == 0 && std::signbit(x); }));
}

TEST(Any, MakesStandardContainers) {
  EXPECT_EQ(AnyFrom<std::vector<bool>>("\1\1\1"), "{true, false}");
  EXPECT_EQ((AnyFrom<std::map<int8_t, bool>>("\1\5\1\1\2\1\1\5")), "{{2, true}, {5, true}}");
  EXPECT_EQ(AnyFrom<std::optional<int8_t>>(""), "std::nullopt");
  EXPECT_EQ(AnyFrom<std::optional<int8_t>>("\1\7"), "7");
  EXPECT_EQ((AnyFrom<std::tuple<int8_t, std::array<bool, 2>>>("\7\1")), "{7, {true, false}}");
  EXPECT_EQ(AnyFrom<std::tuple<>>(""), "{}");
}

TEST(Any, TellsAVariantsEqualTypesApart) {
  using Twins = std::variant<std::monostate, int, int>;
  EXPECT_EQ(FromBytes(gen::Any<Twins>(), "\2").value.value().index(), 2U);
}

struct Endpoint {
  std::string host;
  std::optional<uint8_t> port;
};

struct Route {
  Endpoint from;
  const bool is_open = true;
};

struct Branch {
  int8_t key;
  std::vector<Branch> children;
};

TEST(Any, FillsStructsFieldByField) {
  EXPECT_EQ(AnyFrom<Route>("\1x\1\7"), R"({.from = {.host = "x", .port = 7}, .is_open = false})");
  EXPECT_EQ(AnyFrom<Branch>("\5\1\6"), "{.key = 5, .children = {{.key = 6, .children = {}}}}");
  struct Local {
    int8_t x;
    int8_t y;
  };
  EXPECT_EQ(AnyFrom<Local>("\1\2"), "{.x = 1, .y = 2}");
}

TEST(Any, FillsCArraysAndBases) {
  struct [[gnu::packed]] Table {
    char name[3];
    int16_t cells[2][1];
  };
  EXPECT_EQ(AnyFrom<Table>("\3abc\1\0\2\0"sv), R"({.name = "abc", .cells = {{1}, {2}}})");
  struct Hops {
    Endpoint ends[2];
  };
  EXPECT_EQ(AnyFrom<Hops>("\1x\1\7\1y\1\2"),
            R"({.ends = {{.host = "x", .port = 7}, {.host = "y", .port = 2}}})");
  struct Tagged : Endpoint {
    int8_t tags[2];
  };
  EXPECT_EQ(AnyFrom<Tagged>("\1x\1\7\1\2"), R"({{.host = "x", .port = 7}, 1, 2})");
  struct Limited : Endpoint {
    std::optional<int8_t> limit;
  };
  EXPECT_EQ(AnyFrom<Limited>("\1x\1\7"), R"({{.host = "x", .port = 7}, std::nullopt})");
}

TEST(Any, FillsAndInvertsTheStructsOfCLibraries) {
  const auto structs = gen::Any<std::tuple<sockaddr_in, utsname, termios>>();
  const auto value = FromSeed(structs, 1).value.value();
  for (const char* field : {".sin_zero = {", ".nodename = \"", ".c_cc = {"})
    EXPECT_NE(Printed(value).find(field), std::string::npos) << field;
  EXPECT_EQ(Printed(ThroughInverse(structs, value).value()), Printed(value));
}

TEST(Any, ARecursiveStructEndsHoweverLongTheInput) {
  EXPECT_EQ(FromBytes(gen::Any<Branch>(), std::string(20000, '\1')).verdict, Verdict::kPassed);
}

}  // namespace
}  // namespace confute::internal
