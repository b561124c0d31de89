// Seeds of generators that are written as functions.

#include <confute/confute.h>
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "engine/invert/choice_list_supplier.h"
#include "tests/support/draw.h"

namespace confute::internal::seed_search_test {
namespace {

// The printed value that the seed's choices give, or else why there are none.
template <class G>
std::string ThroughChoices(const G& generator, const ValueOf<G>& seed) {
  ChoiceList choices;
  if (!Invert(generator, seed, choices)) return choices.refusal();
  ChoiceListSupplier supplier(choices);
  std::string printed;
  RecordBody([&](Source& s) { printed = PrintedText(s.Draw(generator)); }, supplier);
  return printed;
}

template <class G>
void ExpectFound(const G& generator, const std::vector<ValueOf<G>>& seeds) {
  for (const auto& seed : seeds) EXPECT_EQ(ThroughChoices(generator, seed), PrintedText(seed));
}

std::string Sums(Source& s) {
  const auto number = gen::Map(gen::Integers(0, 99), [](int n) { return std::to_string(n); });
  const auto sum = [](Source& s) {
    const std::string left = s.Draw("left", Sums);
    return "(" + left + " + " + s.Draw("right", Sums) + ")";
  };
  return s.Draw(gen::LeafOrBranch(number, sum, {.max_size = 10}));
}

std::string Json(Source& s) {
  const auto string = [](Source& s) {
    return '"' + s.Draw(gen::Text({.alphabet = "abcdefgh"})) + '"';
  };
  const auto member = [=](Source& s) {
    const std::string key = s.Draw(string);
    return key + ":" + s.Draw(Json);
  };
  const auto list = [](char open, Gen<std::string> items, char close) {
    return gen::Map(gen::Vectors(std::move(items)), [=](const std::vector<std::string>& all) {
      std::string text(1, open);
      for (const std::string& item : all) (text += text.size() > 1 ? "," : "") += item;
      return text + close;
    });
  };
  static const auto kScalars =
      gen::OneOf(gen::Elements({"null", "true"}), string,
                 gen::Map(gen::Any<int>(), [](int n) { return std::to_string(n); }));
  static const auto kLists = gen::OneOf(list('[', Json, ']'), list('{', member, '}'));
  return s.Draw(gen::LeafOrBranch(kScalars, kLists, {.max_size = 20}));
}

struct Interval {
  int lo;
  int hi;
};

Interval Intervals(Source& s) {
  const int lo = s.Draw("lo", gen::Integers(0, 1'000'000));
  return {lo, s.Draw("hi", gen::Integers(lo, 1'000'000))};
}

TEST(SeedSearch, FindsNestedTexts) {
  ExpectFound(Sums, {"7", "(1 + 2)", "((12 + 7) + (3 + 99))", "(1 + (2 + (3 + (4 + 5))))",
                     "(((5 + 5) + (60 + 5)) + ((8 + 13) + 21))"});
  ExpectFound(Json, {"[1,-2,300000]", R"({"a":[true,null]})", R"({"bad":{"cafe":[1,"f"]},"e":[]})",
                     R"([[1,2],[3,[4]],{"a":"b"}])"});
}

TEST(SeedSearch, FindsOtherValues) {
  ExpectFound(Intervals, {{123'456, 654'321}});
  ExpectFound(gen::Vectors(Intervals), {{{1, 2}, {30, 40}, {500, 600}}});
  ExpectFound(gen::Map(gen::Integers(0, 50'000), [](int n) { return 2 * n; }), {24'690});
  ExpectFound(gen::Map(gen::Any<double>(), [](double x) { return std::pair(x, -x); }),
              {{1.25e10, -1.25e10}});
  ExpectFound(gen::FlatMap(gen::Integers<size_t>(1, 5),
                           [](size_t n) {
                             return gen::Vectors(gen::Any<int>(), {.min_size = n, .max_size = n});
                           }),
              {{4, -77, 1000}});
}

TEST(SeedSearch, SaysWhenItFindsNothing) {
  EXPECT_THAT(ThroughChoices(Intervals, {9, 1}), testing::HasSubstr("was not found in a search"));
  EXPECT_THAT(ThroughChoices(Sums, std::string(2000, '1')),
              testing::HasSubstr("is too long to search for"));
}

TEST(SeedSearch, InverseIsUsedAndChecked) {
  const auto reversed = [](Source& s) {
    const std::string text = s.Draw(gen::Text());
    return std::string(text.rbegin(), text.rend());
  };
  const auto inverse = [](const std::string& text, Sink& sink) {
    return sink.Put(gen::Text(), std::string(text.rbegin(), text.rend()));
  };
  ExpectFound(gen::Invertible(reversed, inverse), {std::string(5000, 'a') + "b"});
  const auto wrong = [](const std::string& text, Sink& sink) {
    return sink.Put(gen::Text(), text);
  };
  EXPECT_THAT(ThroughChoices(gen::Invertible(reversed, wrong), "ab"),
              testing::HasSubstr(R"(which is "ba")"));
}

}  // namespace
}  // namespace confute::internal::seed_search_test
