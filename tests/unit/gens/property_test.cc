#include <confute/confute.h>
#include <gtest/gtest.h>

#include <memory>
#include <span>

#include "engine/run/registry.h"
#include "tests/support/draw.h"

namespace confute::internal {
namespace {

std::string seen_arguments;

// What the property's body saw.
std::string ArgumentsOf(std::string_view name, std::string_view bytes) {
  seen_arguments = "not run";
  for (const Property& property : Properties()) {
    Decoder decoder(bytes);
    if (property.name == name) Record(property, decoder);
  }
  return seen_arguments;
}

template <class... Ts>
void See(const Ts&... arguments) {
  seen_arguments = Printed(std::tie(arguments...));
}

CONFUTE_PROPERTY(See, ()) { See(); }

CONFUTE_PROPERTY(Mixed, (uint8_t a, const std::string& b, Source& s, std::string&& c)) {
  See(a, b, c, s.Draw(gen::Any<uint8_t>()));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): parameters by value are what is tested.
CONFUTE_PROPERTY(Overridden, (int64_t wide, std::unique_ptr<int> owned, std::string bytes),
                 With<"bytes">(gen::Rest()), With<"wide">(gen::Integers(5, 9)),
                 With<"owned">([](Source& /*s*/) { return std::make_unique<int>(3); })) {
  See(wide, owned, bytes);
}

CONFUTE_PROPERTY(Views, (std::string_view text, std::span<const uint8_t> bytes),
                 With<"bytes">(gen::Bytes())) {
  See(text, bytes);
}

CONFUTE_PROPERTY(Narrow, (int8_t x), With<"x">(gen::Just(300))) { See(x); }

TEST(Property, MayBearTheNameOfTheFunctionItCalls) { EXPECT_EQ(ArgumentsOf("See", ""), "{}"); }

TEST(Property, DrawsArgumentsFromTheLeftAndThenInTheBody) {
  EXPECT_EQ(ArgumentsOf("Mixed", "\7\1x\1y\11"), R"({7, "x", "y", 9})");
}

TEST(Property, WithReplacesGeneratorsByNameAndConvertsTheirValues) {
  EXPECT_EQ(ArgumentsOf("Overridden", "\7xy"), R"({7, &3, "xy"})");
}

TEST(Property, ViewsOutliveTheBody) {
  EXPECT_EQ(ArgumentsOf("Views", "\2xy\1\7"), R"({"xy", {7}})");
}

TEST(PropertyDeathTest, AValueThatDoesNotFitItsParameterIsASetUpError) {
  EXPECT_EXIT(ArgumentsOf("Narrow", ""), testing::ExitedWithCode(2),
              "made 300, which does not fit");
}

std::string NamesIn(std::string_view list, size_t count) {
  std::string names;
  for (size_t index = 0; index < count; ++index) (names += ParameterName(list, index)) += ';';
  return names;
}

TEST(ParameterName, IsReadFromAnyDeclaration) {
  EXPECT_EQ(NamesIn("( int x , const std::string&text, unsigned long *p )", 3), "x;text;p;");
  EXPECT_EQ(NamesIn("(std::map<int, std::pair<int, int>> map, int n)", 2), "map;n;");
  EXPECT_EQ(NamesIn("([[maybe_unused]] int a, int b [[maybe_unused]])", 2), "a;b;");
  EXPECT_EQ(NamesIn("(std::array<int, 1 << 3> a, Bits<(8 > 4)> b, int c)", 3), "a;b;c;");
  EXPECT_EQ(NamesIn("(decltype(p->x) a, Call<auto(int, int)->int> b, int c)", 3), "a;b;c;");
}

TEST(ParameterName, IsEmptyWhereThereIsNone) {
  EXPECT_EQ(NamesIn("(int, unsigned int, const Foo, std::string, Foo&, Box<int>)", 6), ";;;;;;");
  EXPECT_EQ(NamesIn("()", 1), ";");
}

}  // namespace
}  // namespace confute::internal
