#include <confute/network.h>
#include <gmock/gmock.h>

// One file must be able to include these beside the headers of stages.
#include <confute/history.h>
#include <confute/threads.h>

#include <numeric>
#include <set>

#include "engine/choice/case_enumerator.h"
#include "tests/quality/shrinks_to.h"
#include "tests/support/draw.h"
#include "tests/unit/gens/stages/ledger.h"

namespace confute::net {
namespace {

using ledger::SuiteOf;
using Numbers = Network<int>;

std::vector<int> Sent(int count) {
  std::vector<int> packets(count);
  std::iota(packets.begin(), packets.end(), 0);
  return packets;
}

template <class AnyEffects = Effects<Numbers>>
Pipeline<std::vector<int>> Through(int packets, const Script& script) {
  return Pipeline(Numbers(Sent(packets)))
      .Then("network", AnyEffects(), script)
      .Convert(&Numbers::Delivered);
}

std::multiset<std::vector<int>> EveryValue(const Gen<std::vector<int>>& generator) {
  std::multiset<std::vector<int>> all;
  const internal::Mapping<internal::CaseEnumerator> enumerator;
  while (enumerator->Advance()) {
    internal::EnumeratingSupplier supplier(*enumerator);
    const auto drawn = internal::DrawFrom(generator, supplier);
    if (drawn.verdict == internal::Verdict::kPassed) all.insert(*drawn.value);
  }
  return all;
}

TEST(Network, HasTheKnownNumbersOfSequencesAndDeliveries) {
  constexpr uint64_t kSequences[] = {3, 10, 36, 138, 558, 2364};
  constexpr uint64_t kDeliveries[] = {2, 4, 9, 22, 58, 163};
  for (size_t effects = 1; effects <= 6; ++effects) {
    const auto suite = SuiteOf(Through(8, script::Repeat(effects, script::AnyEvent())));
    const StageCounts& counts = suite.report.stages[0];
    EXPECT_EQ(counts.kept + counts.duplicate, kSequences[effects - 1]);
    EXPECT_EQ(suite.cases.size(), kDeliveries[effects - 1]);
    EXPECT_TRUE(counts.is_finished);

    const auto drawn =
        EveryValue(gen::Deliveries(Sent(8), {.min_effects = effects, .max_effects = effects}));
    EXPECT_EQ(drawn.size(), kSequences[effects - 1]);
    EXPECT_EQ(std::set(drawn.begin(), drawn.end()),
              std::set(suite.cases.begin(), suite.cases.end()));
  }
}

TEST(Network, GivesEveryOrderOfFivePacketsOnce) {
  const auto suite = SuiteOf(Through(7, AnyOrder(5)));
  EXPECT_EQ(suite.cases.size(), 326);
  EXPECT_EQ(SuiteOf(Through(2, AnyOrder(5))).cases.size(), 5);
  EXPECT_EQ(EveryValue(gen::DeliveriesInAnyOrder(Sent(7), 5)),
            std::multiset(suite.cases.begin(), suite.cases.end()));
  EXPECT_EQ(EveryValue(gen::DeliveriesInAnyOrder(Sent(2), 5)).size(), 5);
}

TEST(Network, ReleasesTheNewestFirstAndLosesWhatIsStillHeld) {
  const Script script = {Hold{}, Hold{}, Duplicate{}, Lose{}, Release{0}};
  EXPECT_EQ(SuiteOf(Through<EffectsWithDuplicates<Numbers>>(4, script)).cases.at(0),
            (std::vector{2, 1, 3}));
}

TEST(Network, DuplicatesOnlyWhenAskedTo) {
  EXPECT_FALSE(EveryValue(gen::Deliveries(Sent(1), {.max_effects = 3})).contains({0, 0}));
  EXPECT_TRUE(EveryValue(gen::Deliveries(Sent(1), {.max_effects = 3, .duplicates = true}))
                  .contains({0, 0}));
  EXPECT_EQ(EveryValue(gen::Deliveries(Sent(0), {.max_effects = 3})).size(), 1);
}

struct Link : Numbers {
  int window;
};

TEST(Network, DoesNotSpeakForAClassDerivedFromIt) {
  EXPECT_TRUE(internal::FingerprintOf(Numbers(Sent(2))));
  EXPECT_FALSE(internal::FingerprintOf(Link{Numbers(Sent(2)), 1}));
}

TEST(Network, ReachesTheLastOfManyPackets) {
  int losses = 0;
  for (uint64_t seed = 0; seed < 300; ++seed) {
    const auto arrived = *internal::FromSeed(gen::Deliveries(Sent(3000)), seed).value;
    losses += std::count(arrived.begin(), arrived.end(), 2999) == 0 ? 1 : 0;
  }
  EXPECT_GT(losses, 0);
}

using testing::ExpectMinimum;

SHRINKS_TO("{1, 0, 2, 3}", Overtaking, (const std::vector<int>& arrived),
           With<"arrived">(gen::Deliveries(Sent(4)))) {
  CONFUTE_CHECK(std::is_sorted(arrived.begin(), arrived.end()));
}

struct Send {
  int number = 0;
  void Apply(std::vector<int>& sent) const { sent.push_back(number); }
};

// Each packet before the lost one can go only together with its Pass.
TEST(Network, ShrinksTogetherWithTheStageThatSends) {
  testing::Laboratory laboratory("LosesANumber");
  const std::string input =
      std::string("\1\1\0\0\0\1\2\0\0\0\1\7\0\0\0\0", 16) + std::string("\1\0\1\0\1\1", 6);
  const auto shrunk = laboratory.Shrink(laboratory.FromInput(input), {.use_redraws = false});
  EXPECT_EQ(laboratory.Print(shrunk.best), "{{7}, {}}");
}

CONFUTE_PROPERTY(
    LosesANumber, (const std::pair<std::vector<int>, std::vector<int>>& both),
    With<"both">(Pipeline(std::vector<int>())
                     .Then("send", Events<std::vector<int>, Send>(),
                           script::Repeat(0, 9, script::Free<Send>()))
                     .Convert([](const std::vector<int>& sent) { return Numbers(sent); })
                     .Then("network", Effects<Numbers>(),
                           script::Repeat(0, 9, script::OneOf(Pass{}, Lose{})))
                     .Convert([](const Numbers& network) {
                       return std::pair(std::get<0>(network.StateKey()), network.Delivered());
                     }))) {
  const auto& [sent, arrived] = both;
  CONFUTE_ASSUME(sent.size() - arrived.size() <= 1);
  CONFUTE_CHECK_EQ(std::count(sent.begin(), sent.end(), 7),
                   std::count(arrived.begin(), arrived.end(), 7));
}

}  // namespace
}  // namespace confute::net
