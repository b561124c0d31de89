#include <confute/print.h>
#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <memory>

#include "tests/support/draw.h"

namespace confute::internal {
namespace {

using namespace std::string_view_literals;

enum class Colour : uint8_t { kRed, kGreen };

struct Point {
  int x;
  int y;
};

struct Shouted {
  friend std::ostream& operator<<(std::ostream& out, const Shouted& /*value*/) {
    return out << "HEY\n";
  }
};

TEST(Print, Numbers) {
  EXPECT_EQ(Printed(true), "true");
  EXPECT_EQ(Printed(int8_t{-5}), "-5");
  EXPECT_EQ(Printed(uint8_t{65}), "65");
  EXPECT_EQ(Printed(INT64_MIN), "-9223372036854775808");
  EXPECT_EQ(Printed(UINT64_MAX), "18446744073709551615");
  EXPECT_EQ(Printed(Colour::kGreen), "Colour::kGreen");
}

TEST(Print, FloatsReadBackAsTheSameValue) {
  EXPECT_EQ(Printed(1.5), "1.5");
  EXPECT_EQ(Printed(-0.0), "-0.0");
  EXPECT_EQ(Printed(1e300), "1e+300");
  EXPECT_EQ(Printed(0.1F), "0.1f");
  EXPECT_EQ(Printed(0.5F), "0.5");
  EXPECT_EQ(Printed(0.5L), "0.5");
  EXPECT_EQ(std::stold(Printed(0.1L)), 0.1L);
  EXPECT_EQ(Printed(-INFINITY), "-INFINITY");
  EXPECT_EQ(Printed(NAN), "NAN");
}

TEST(Print, TextIsEscaped) {
  EXPECT_EQ(Printed('\''), R"('\'')");
  EXPECT_EQ(Printed(U'€'), R"(U'\x20ac')");
  EXPECT_EQ(Printed("a\t\n\"'\\"), R"("a\t\n\"'\\")");
  EXPECT_EQ(Printed("\0x\x1b\xff"sv), R"("\0x\x1b\xff")");
  EXPECT_EQ(Printed("\0001\1a"sv), R"("\0001\001a")");
}

TEST(Print, Pointers) {
  EXPECT_EQ(Printed(nullptr), "nullptr");
  EXPECT_EQ(Printed(static_cast<char*>(nullptr)), "nullptr");
  EXPECT_EQ(Printed(static_cast<const char*>("text")), "\"text\"");
  EXPECT_EQ(Printed(reinterpret_cast<const char*>(16)), "0x10");
  EXPECT_EQ(Printed(std::unique_ptr<int>()), "nullptr");
  EXPECT_EQ(Printed(std::make_unique<int>(3)), "&3");
  EXPECT_EQ(Printed(RandomBytes), Printed(&RandomBytes));
}

TEST(Print, ACharPointerPastItsBufferIsNotTakenForABug) {
  const std::vector<char> unended = {'a', 'b'};
  EXPECT_TRUE(Printed(unended.data()).starts_with("\"ab"));
}

TEST(Print, Composites) {
  const int array[] = {1, 2};
  EXPECT_EQ(Printed(array), "{1, 2}");
  EXPECT_EQ(Printed(std::map<int, std::string>{{1, "a"}}), R"({{1, "a"}})");
  EXPECT_EQ(Printed(std::nullopt), "std::nullopt");
  EXPECT_EQ(Printed(Point{1, 2}), "{.x = 1, .y = 2}");
  EXPECT_EQ(Printed(std::variant<int, Point>(Point{1, 2})), "Point{.x = 1, .y = 2}");
  EXPECT_EQ(Printed(Shouted{}), R"(HEY\n)");
}

TEST(Print, BeginAndEndAloneDoNotMakeARange) {
  struct Extent {
    int begin() const { return start; }
    int end() const { return start + 1; }
    int start;
  };
  EXPECT_EQ(Printed(Extent{4}), "{.start = 4}");
}

TEST(Print, PackedFieldsAreReadWithoutMisalignment) {
  struct [[gnu::packed]] Header {
    uint8_t kind;
    uint32_t size;
  };
  alignas(4) const Header header = {1, 2};
  EXPECT_EQ(Printed(header), "{.kind = 1, .size = 2}");
}

TEST(Print, ACycleEnds) {
  struct Link {
    std::shared_ptr<Link> next;
  };
  const auto link = std::make_shared<Link>();
  link->next = link;
  EXPECT_NE(Printed(link).find("{.next = &{...}}"), std::string::npos);
  link->next = nullptr;
}

int shared_number = 0;

class Private {
  [[maybe_unused]] int hidden_ = 0;
};
struct WithBase : Point {
  int z;
};
struct WithArray {
  int size;
  char bytes[4];
};
struct WithBitField {
  int whole;
  unsigned part : 3;
};
struct WithBaseAndBitField : Point {
  unsigned part : 3;
};
struct WithArrayAndBitField {
  char bytes[4];
  unsigned part : 3;
};
struct WithReference {
  int& number;
};
struct WithConstReference {
  const int& number;
};
struct WithDefaultedReference {
  int first = 0;
  int& number = shared_number;
};
struct WithAnonymousUnion {
  int kind;
  union {
    int whole;
    float real;
  };
};
struct WithAnonymousStruct {
  __extension__ struct { int x; };
};

template <class T>
void ExpectOpaque(const T& value) {
  EXPECT_EQ(Printed(value), "<" + std::string(TypeName<T>()) + ">");
}

TEST(Print, CArraysInStructs) {
  EXPECT_EQ(Printed(WithArray{1, {'a', 0, 'z'}}), R"({.size = 1, .bytes = "a\0z"})");
  struct Grid {
    int cells[2][2];
    Point corners[1];
    char names[2][4096];
  };
  EXPECT_EQ(Printed(Grid{{{1, 2}, {3, 4}}, {{5, 6}}, {"a", "b"}}),
            R"({.cells = {{1, 2}, {3, 4}}, .corners = {{.x = 5, .y = 6}}, .names = {"a", "b"}})");
}

TEST(Print, BasesComeBeforeFields) {
  EXPECT_EQ(Printed(WithBase{{1, 2}, 3}), "{{.x = 1, .y = 2}, 3}");
  struct Empty {};
  struct Padded {
    int whole = 1;
    char letter = 'a';
  };
  struct InPadding : Empty, Padded {
    bool flag = true;
    std::string text = "b";
    double reals[2] = {0.5, 1.5};
  };
  EXPECT_EQ(Printed(InPadding()), R"({{}, {.whole = 1, .letter = 'a'}, true, "b", 0.5, 1.5})");
}

TEST(Print, WhatReflectionCannotTakeIsOpaque) {
  ExpectOpaque(Private());
  ExpectOpaque(WithBaseAndBitField{});
  ExpectOpaque(WithArrayAndBitField{});
  ExpectOpaque(WithBitField{});
  ExpectOpaque(WithReference{shared_number});
  ExpectOpaque(WithConstReference{shared_number});
  ExpectOpaque(WithDefaultedReference{});
  ExpectOpaque(WithAnonymousUnion{});
  ExpectOpaque(WithAnonymousStruct{});
  ExpectOpaque(&Point::x);
}

TEST(Print, AnOpaqueFieldLeavesTheOthersReadable) {
  struct Holder {
    WithBitField inner;
    WithAnonymousUnion tagged;
    int last;
  };
  const std::string text = Printed(Holder{{}, {}, 3});
  EXPECT_TRUE(text.starts_with("{.inner = <") && text.ends_with("Union>, .last = 3}")) << text;
}

}  // namespace
}  // namespace confute::internal
