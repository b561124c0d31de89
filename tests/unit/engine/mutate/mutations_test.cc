// Each generic mutation and each kind of hint, applied alone. Most subjects end with a value that
// the mutation must leave as it is.

#include "engine/mutate/mutations.h"

#include <confute/confute.h>
#include <gtest/gtest.h>

#include <iomanip>
#include <sstream>
#include <string>
#include <string_view>

#include "engine/observe/comparisons.h"
#include "tests/support/mutation_fixture.h"

namespace confute::internal::mutation_test {
namespace {

using namespace std::string_view_literals;

bool has_byte_mutator = false;

// Stands in for libFuzzer's mutator while `has_byte_mutator` is set. It flips the lowest bit, and
// appends a byte if there is room.
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size) {
  if (!has_byte_mutator) return 0;
  data[0] ^= 1;
  if (size < max_size) data[size++] = '!';
  return size;
}

Texts MutateWithByteMutator(Fixture& fixture, bool (*apply)(Mutant&)) {
  has_byte_mutator = true;
  Texts texts = fixture.Mutate(apply);
  has_byte_mutator = false;
  return texts;
}

std::string Digit(Source& s) { return std::to_string(s.Draw(gen::Integers(0, 9))); }
std::string Tail(Source& s) { return " " + s.Draw("tail", gen::Text({.max_size = 3})); }

std::string DigitList(Source& s) {
  std::string text;
  for (const int digit :
       s.Draw("digits", gen::Vectors(gen::Integers(0, 9), {.min_size = 2, .max_size = 4}))) {
    text += std::to_string(digit);
  }
  return text + Tail(s);
}
constexpr std::string_view k592 = "\1\5\1\x09\1\2\0\2xy"sv;  // "592 xy"

std::string WideNumber(Source& s) {
  const std::string text = std::to_string(s.Draw("number", gen::Integers(100, 200)));
  return text + Tail(s);
}
constexpr std::string_view k150 = "\x96\2xy";  // "150 xy"

std::string TwoStrings(Source& s) {
  std::string text = s.Draw("first", gen::Text({.max_size = 2}));
  text += Tail(s);
  return text + " " + Digit(s);
}
constexpr std::string_view kTwoStrings = "\2bb\2xy\7";  // "bb xy 7"

std::string TwoDigits(Source& s) {
  const std::string first = Digit(s);
  return first + Digit(s);
}

MUTATION_TEST(RedrawNumber) {
  Texts expected = Expand({"?92 xy", "5?2 xy", "59? xy"});
  expected.erase("592 xy");
  EXPECT_EQ(Fixture(DigitList, k592).Mutate(RedrawNumber), expected);
}

MUTATION_TEST(SetEdgeValue) {
  EXPECT_EQ(
      Fixture(WideNumber, k150).Mutate(SetEdgeValue),
      (Texts{"100 xy", "101 xy", "126 xy", "127 xy", "128 xy", "129 xy", "199 xy", "200 xy"}));
}

MUTATION_TEST(StepNumber) {
  Texts expected;
  for (int distance = 1; distance <= 26;
       ++distance) {  // Up to one more than a quarter of the range.
    expected.insert(std::to_string(150 - distance) + " xy");
    expected.insert(std::to_string(150 + distance) + " xy");
  }
  EXPECT_EQ(Fixture(WideNumber, k150).Mutate(StepNumber), expected);

  const auto one_float = [](Source& s) {
    std::ostringstream text;
    text << std::setprecision(8) << s.Draw(gen::Any<float>());
    return text.str();
  };
  const Texts floats = Fixture(one_float, "\0\0\xc0\x3f"sv).Mutate(StepNumber);  // 1.5
  for (const char* text : {"1.5000001", "1.51", "1.4", "3", "15", "-1.5"})
    EXPECT_TRUE(floats.contains(text)) << text;
  EXPECT_FALSE(floats.contains("1.5"));
}

MUTATION_TEST(SetConstant) {
  Fixture fixture(WideNumber, k150);
  const Mapping<ComparisonLog> log;
  log->AddIntegers(/*address=*/1, {177, 150}, /*width=*/4, /*left_is_constant=*/true);
  log->AddIntegers(/*address=*/2, {111, 150}, /*width=*/4, /*left_is_constant=*/false);
  Random random(1);
  fixture.constants().Collect(*log, random);
  EXPECT_EQ(fixture.Mutate(SetConstant), (Texts{"176 xy", "177 xy", "178 xy"}));
}

MUTATION_TEST(MutateNumberBytes) {
  Fixture fixture(WideNumber, k150);
  EXPECT_EQ(MutateWithByteMutator(fixture, MutateNumberBytes), Texts{"151 xy"});
  EXPECT_EQ(fixture.Mutate(MutateNumberBytes), Texts{});
}

MUTATION_TEST(CopyValue) {
  EXPECT_EQ(Fixture(DigitList, k592).Mutate(CopyValue),
            (Texts{"992 xy", "292 xy", "552 xy", "522 xy", "595 xy", "599 xy"}));
  EXPECT_EQ(Fixture(TwoStrings, kTwoStrings).Mutate(CopyValue), (Texts{"bb bb 7", "xy xy 7"}));
}

MUTATION_TEST(MutateStringBytes) {
  Fixture fixture(TwoStrings, kTwoStrings);
  // The first string is already at its greatest size.
  EXPECT_EQ(MutateWithByteMutator(fixture, MutateStringBytes), (Texts{"cb xy 7", "bb yy! 7"}));
  EXPECT_EQ(fixture.Mutate(MutateStringBytes), Texts{});
}

MUTATION_TEST(RedrawString) {
  const auto bits = [](Source& s) {
    const std::string text = s.Draw(gen::Text({.max_size = 3, .alphabet = "01"}));
    return text + " " + Digit(s);
  };
  EXPECT_EQ(Fixture(bits, "\00201\7").Mutate(RedrawString),
            Expand({" 7", "? 7", "?? 7", "??? 7"}, "01"));
}

MUTATION_TEST(InsertElement) {
  EXPECT_EQ(Fixture(DigitList, k592).Mutate(InsertElement),
            Expand({"?592 xy", "5?92 xy", "59?2 xy", "592? xy"}));
  EXPECT_EQ(Fixture(DigitList, "\1\1\1\2\1\3\1\4").Mutate(InsertElement), Texts{});
}

MUTATION_TEST(DuplicateElements) {
  EXPECT_EQ(Fixture(DigitList, k592).Mutate(DuplicateElements),
            Expand({"?592 xy", "5?92 xy", "59?2 xy", "592? xy"}, "592"));
  EXPECT_TRUE(Fixture(DigitList, "\1\1\1\2").Mutate(DuplicateElements).contains("1212 "));
}

MUTATION_TEST(DeleteElements) {
  EXPECT_EQ(Fixture(DigitList, k592).Mutate(DeleteElements), (Texts{"92 xy", "52 xy", "59 xy"}));
  EXPECT_EQ(Fixture(DigitList, "\1\1\1\2").Mutate(DeleteElements), Texts{});
}

MUTATION_TEST(SwapElements) {
  EXPECT_EQ(Fixture(DigitList, k592).Mutate(SwapElements), (Texts{"952 xy", "295 xy", "529 xy"}));
}

MUTATION_TEST(SortElements) {
  EXPECT_EQ(Fixture(DigitList, k592).Mutate(SortElements), (Texts{"259 xy", "952 xy"}));
}

MUTATION_TEST(SwitchAlternative) {
  const auto choice = [](Source& s) {
    const std::string text = s.Draw("choice", gen::OneOf(Digit, TwoDigits));
    return text + Tail(s);
  };
  Fixture fixture(choice, "\0\5\2xy"sv);
  // With no example of the other alternative, the tail may shift.
  const Texts guessed = fixture.Mutate(SwitchAlternative);
  EXPECT_GT(guessed.size(), 1);
  for (const std::string& text : guessed) EXPECT_EQ(text.find(' '), 2) << text;

  fixture.AddExample("\1\3\4\1z");
  EXPECT_EQ(fixture.Mutate(SwitchAlternative), Expand({"?? xy"}));
}

MUTATION_TEST(CopySubtree) {
  const auto groups = [](Source& s) {
    std::string text = s.Draw("left", TwoDigits);
    text += "," + s.Draw("right", TwoDigits);
    return text + Tail(s);
  };
  EXPECT_EQ(Fixture(groups, "\1\2\3\4\2xy").Mutate(CopySubtree), (Texts{"12,12 xy", "34,34 xy"}));
}

MUTATION_TEST(CrossWith) {
  // "59 xy" takes digits, runs of digits or the list from "12 z", or else part of its string.
  EXPECT_EQ(Fixture(DigitList, "\1\5\1\x09\0\2xy"sv).Cross(CrossWith, "\1\1\1\2\0\1z"sv),
            Expand({"?9 xy",   "5? xy",   "?59 xy",  "5?9 xy", "59? xy", "12 xy",  "512 xy",
                    "1259 xy", "5129 xy", "5912 xy", "59 zxy", "59 xzy", "59 xyz", "59 zy",
                    "59 xz",   "59 z",    "59 xy",   "59 x",   "59 y",   "59 "},
                   "12"));
}

MUTATION_TEST(Lengthen) {
  const auto sizes = [](Source& s) {
    const size_t list = s.Draw(gen::Vectors(gen::Integers(0, 9), {.max_size = 300})).size();
    const size_t text = s.Draw(gen::Text({.max_size = 200})).size();
    return std::to_string(list) + " " + std::to_string(text) + " " + Digit(s);
  };
  EXPECT_EQ(Fixture(sizes, "\1\5\0\2xy\7"sv).Mutate(Lengthen),
            (Texts{"128 2 7", "129 2 7", "256 2 7", "257 2 7", "300 2 7", "1 128 7", "1 129 7",
                   "1 200 7"}));
}

TEST(Mutations, EveryOneHasATest) {
  const auto is_tested = [](auto* function) {
    return TestedFunctions().contains(reinterpret_cast<uintptr_t>(function));
  };
  for (const Mutation& row : AllMutations()) EXPECT_TRUE(is_tested(row.apply)) << row.name;
  for (const Feature* feature : AllFeatures()) {
    for (const CrossOverMutation cross : feature->cross_overs) EXPECT_TRUE(is_tested(cross));
  }
}

TEST(Hints, SetOneNumber) {
  Fixture fixture(DigitList, k592);
  EXPECT_EQ(fixture.Follow({.node = fixture.Find(Kind::kInteger, 1), .value = 4}), Texts{"542 xy"});
}

TEST(Hints, ResizeAListOrAString) {
  Fixture fixture(DigitList, k592);
  const auto resize = [&](Kind kind, uint64_t size) {
    return fixture.Follow(
        {.action = Hint::Action::kResize, .node = fixture.Find(kind), .value = size});
  };
  EXPECT_EQ(resize(Kind::kList, 2), Texts{"59 xy"});
  EXPECT_EQ(resize(Kind::kList, 4), Expand({"592? xy"}));
  EXPECT_EQ(resize(Kind::kString, 1), Texts{"592 x"});
  Texts longer;
  for (char character = ' '; character < '~'; ++character)
    longer.insert(std::string("592 xy") + character);
  EXPECT_EQ(resize(Kind::kString, 3), longer);
  EXPECT_EQ(resize(Kind::kString, Fixture::kMaxSize + 1), Texts{});
}

TEST(Hints, SpliceAWordIntoAString) {
  Fixture fixture(TwoStrings, kTwoStrings);
  const Hint hint = {.action = Hint::Action::kSplice,
                     .erased = 1,
                     .node = fixture.Find(Kind::kString, 1),
                     .value = 0};
  EXPECT_EQ(fixture.Follow(hint, "AB"), Texts{"bb ABy 7"});
  EXPECT_EQ(fixture.Follow(hint, "ABCD"), Texts{"bb ABC 7"});  // Cut to the greatest size.
}

TEST(Hints, MoveOrProbeInADirection) {
  Fixture fixture(DigitList, k592);
  const NodeId first = fixture.Find(Kind::kInteger, 0);
  const NodeId last = fixture.Find(Kind::kInteger, 2);
  for (const Hint::Action action : {Hint::Action::kMove, Hint::Action::kProbe}) {
    EXPECT_EQ(fixture.Follow({.action = action, .value = 2, .direction = {first, last, -1, 3}}),
              Texts{"398 xy"});
    EXPECT_EQ(fixture.Follow({.action = action, .value = 1, .direction = {first, kNoNode, 1, 0}}),
              Texts{"692 xy"});
  }
}

}  // namespace
}  // namespace confute::internal::mutation_test
