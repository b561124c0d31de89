#include <confute/abseil.h>
#include <confute/gen/arrangements.h>
#include <confute/gen/pointers.h>
#include <sanitizer/asan_interface.h>

#include <bitset>
#include <complex>
#include <forward_list>
#include <list>
#include <map>
#include <memory>
#include <queue>
#include <span>
#include <stack>
#include <unordered_map>
#include <valarray>

#include "absl/container/btree_set.h"
#include "absl/container/fixed_array.h"
#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "tests/unit/gens/gen/reach.h"

namespace confute::internal {
namespace {

template <class... Containers>
void ExpectEachToHoldItsElements() {
  for (const Sampler& sampler : {Sampler(gen::Any<Containers>())...}) {
    EXPECT_EQ(sampler.From("\1\7\1\5"), "{7, 5}");
    EXPECT_EQ(LostInInversion(sampler), "");
  }
}

TEST(Containers, OfEveryKindHoldTheirElements) {
  ExpectEachToHoldItsElements<std::list<int8_t>, std::forward_list<int8_t>, std::stack<int8_t>,
                              std::priority_queue<int8_t>, std::valarray<int8_t>,
                              absl::FixedArray<int8_t>, absl::InlinedVector<int8_t, 1>,
                              absl::btree_set<int8_t, std::greater<>>, absl::Span<const int8_t>>();
  EXPECT_EQ(Domain(gen::Any<std::bitset<2>>()), "00 01 10 11");
  EXPECT_EQ(Simplest(gen::Any<std::complex<float>>()), "(0,0)");
  EXPECT_EQ(Sampler(gen::Any<std::array<uint8_t, 3>>()).From("\3\1\2"), "{1, 2, 0}");
  EXPECT_EQ(Sampler(gen::Any<std::u16string>()).From({"\1\xe9\0\1a\0\1z", 8}), R"(u"\xe9\x61z")");
}

TEST(Containers, UnorderedOnesPrintInOneOrder) {
  constexpr std::string_view kBytes = "\1\12\1\1\11\1\1\2\1";
  EXPECT_EQ(Sampler(gen::Any<std::unordered_map<int8_t, bool>>()).From(kBytes),
            "{{2, true}, {9, true}, {10, true}}");
  EXPECT_EQ(Sampler(gen::Any<absl::flat_hash_map<int8_t, bool>>()).From(kBytes),
            "{{2, true}, {9, true}, {10, true}}");
  EXPECT_EQ(Simplest(gen::Elements(std::unordered_set{30, 4, 100})), "4");
}

TEST(Containers, ReachTheirLeastSizeWithoutFiltering) {
  EXPECT_EQ(Domain(gen::Containers<std::set<int>>(gen::Integers(0, 2), {.min_size = 2})),
            "{0, 1, 2} {0, 1} {0, 2} {1, 2}");
  EXPECT_EQ(Domain(gen::Containers<std::multiset<int>>(gen::Just(1), {2, 3})), "{1, 1, 1} {1, 1}");
  EXPECT_EQ(
      Simplest(gen::Containers<std::map<std::string, bool>>(gen::Text(), gen::Just(true), {3})),
      R"({{"", true}, {"0", true}, {"1", true}})");
  const auto odd = gen::Filter(gen::Integers(1, 9), [](int x) { return x % 2 == 1; });
  EXPECT_EQ(Simplest(gen::UniqueVectors(odd, {.min_size = 5})), "{1, 3, 5, 7, 9}");
  const auto thousands = gen::Map(gen::Any<uint32_t>(), [](uint32_t x) { return x / 1000; });
  EXPECT_EQ(FromBytes(gen::UniqueVectors(thousands, {.min_size = 50}), "").value->size(), 50);
  EXPECT_EQ(FromSeed(gen::UniqueVectors(gen::Any<uint8_t>(), {256}), 1).value->size(), 256);
}

TEST(Containers, KeysAreNeverNan) {
  EXPECT_EQ(Domain(gen::Containers<std::set<double>>(gen::Floats(1, 1, {.allow_nan = true}))),
            "{1.0} {}");
  const auto pairs = gen::Pairs(gen::Just(NAN), gen::Just(1));
  EXPECT_EQ(Domain(gen::Containers<std::set<std::pair<float, int>>>(pairs)), "{}");
  EXPECT_EQ(Domain(gen::Sorted(gen::Permutations({1.0F, NAN, -1.0F}))), "{-1.0, 1.0, NAN}");
}

TEST(Arrangements, ReachAllThatIsValidAndNothingElse) {
  const auto bits = gen::Integers(0, 1);
  const Sampler all[] = {gen::UniqueVectors(bits), gen::Sorted(gen::Vectors(bits, {2, 2})),
                         gen::Permutations({1, 2, 3}), gen::Subsets({5, 3, 4}, {2, 2})};
  EXPECT_EQ(Domain(all[0]), "{0, 1} {0} {1, 0} {1} {}");
  EXPECT_EQ(Domain(all[1]), "{0, 0} {0, 1} {1, 1}");
  EXPECT_EQ(Domain(all[2]), "{1, 2, 3} {1, 3, 2} {2, 1, 3} {2, 3, 1} {3, 1, 2} {3, 2, 1}");
  EXPECT_EQ(Domain(all[3]), "{3, 4} {5, 3} {5, 4}");
  for (const Sampler& sampler : all) EXPECT_EQ(LostInInversion(sampler), "");
  EXPECT_EQ(Refusal(gen::UniqueVectors(bits), {1, 1}), ": 1 comes twice");
  EXPECT_EQ(Refusal(gen::Permutations({1, 2, 3}), {3, 1}), ": it lacks some of the values");
}

TEST(ContainersDeathTest, MoreDistinctElementsThanExistIsAnError) {
  const auto pairs = gen::Any<std::pair<bool, std::optional<bool>>>();
  EXPECT_MISUSE(Simplest(gen::UniqueVectors(pairs, {.min_size = 7})),
                "asks for 7 distinct elements, and their generator makes 6");
  EXPECT_MISUSE(gen::Subsets({5, 3, 4}, {.min_size = 4}), "above the number of values");
}

TEST(Containers, AMappedDomainThatIsTooSmallRejectsTheCase) {
  const auto parity = gen::Map(gen::Any<int>(), [](int x) { return x & 1; });
  EXPECT_EQ(Simplest(gen::UniqueVectors(parity, {.min_size = 3})), "rejected");
}

#if __has_feature(address_sanitizer)
TEST(Views, EndWhereTheirStorageDoes) {
  for (const std::string_view bytes : {"", "\3abc\1\7\7\7\7\10\2xy"}) {
    Decoder decoder(bytes);
    const auto body = [](Source& s) {
      const auto text = s.Draw(gen::Any<std::string_view>());
      const auto numbers = s.Draw(gen::Any<std::span<int>>());
      const char* terminated = s.Draw(gen::Any<const char*>());
      EXPECT_TRUE(__asan_address_is_poisoned(text.data() + text.size()));
      EXPECT_TRUE(__asan_address_is_poisoned(numbers.data() + numbers.size()));
      EXPECT_TRUE(__asan_address_is_poisoned(terminated + std::strlen(terminated) + 1));
    };
    EXPECT_EQ(RecordBody(body, decoder).verdict, Verdict::kPassed);
  }
}
#endif

TEST(Views, InsideOtherValuesOutliveTheirGenerators) {
  using Entry = std::pair<std::optional<std::string_view>, uint8_t>;
  const auto text = gen::Optionals(gen::Just(std::string(20, 'a')));
  EXPECT_EQ(Domain(Converted<Entry>(gen::Pairs(text, gen::Just(7)))),
            R"({"aaaaaaaaaaaaaaaaaaaa", 7} {std::nullopt, 7})");
  static_assert(!ConvertsTo<std::string, std::variant<int, std::string_view>>);
}

struct Link {
  int8_t key;
  std::unique_ptr<Link> next;
};

struct Parent {
  std::vector<std::unique_ptr<Parent>> children;
};

TEST(Composites, AreMadeFromTheirParts) {
  const auto two = gen::Integers(1, 2);
  const Sampler all[] = {gen::Tuples(two, gen::Just('x')),
                         gen::Arrays<2>(two),
                         gen::Optionals(two),
                         gen::SharedPointers(two, {.allow_null = false}),
                         gen::Variants(two, gen::Just(true)),
                         gen::Any<Link>(),
                         gen::Any<std::tuple<absl::Time, absl::Cord, absl::uint128>>()};
  EXPECT_EQ(Domain(all[0]), "{1, 'x'} {2, 'x'}");
  EXPECT_EQ(Domain(all[1]), "{1, 1} {1, 2} {2, 1} {2, 2}");
  EXPECT_EQ(Domain(all[2]), "1 2 std::nullopt");
  EXPECT_EQ(Domain(all[3]), "&1 &2");
  EXPECT_EQ(Domain(all[4]), "1 2 true");
  EXPECT_EQ(all[5].From("\5\1\6"), "{.key = 5, .next = &{.key = 6, .next = nullptr}}");
  EXPECT_EQ(Sampler(gen::Any<Parent>()).From("\1\1"), "{.children = {&{.children = {}}}}");
  for (const Sampler& sampler : all) EXPECT_EQ(LostInInversion(sampler), "");
  EXPECT_EQ(Domain(gen::Construct<std::vector<int>>(gen::Just(size_t{2}), two)), "{1, 1} {2, 2}");
}

}  // namespace
}  // namespace confute::internal
