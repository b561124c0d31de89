#include "engine/mutate/mutator.h"

#include <confute/confute.h>
#include <gtest/gtest.h>

#include <string>

#include "engine/observe/comparisons.h"
#include "tests/support/draw.h"

namespace confute::internal {
namespace {

// Drives the mutator as an adapter for any engine would.
TEST(Mutator, RequestsALoggedRunOfAnEntryAndFollowsItsHints) {
  const auto generator = gen::Any<uint32_t>();
  const std::string input = "\x44\x33\x22\x11";
  Mutator mutator;
  EXPECT_TRUE(mutator.SelectEntry(HashBytes(input), input.size()));
  const MutatedInput requested = mutator.MutateEntry(input, /*may_request_run=*/true, 64).value();
  EXPECT_EQ(requested.bytes, input);
  EXPECT_TRUE(mutator.wants_comparisons());

  comparison_log.Clear();
  comparison_log.AddIntegers(/*address=*/1, {0xCAFEF00D, 0x11223344}, /*width=*/4,
                             /*left_is_constant=*/true);
  const Case recorded = FromBytes(generator, input).choices;
  mutator.Learn({input, recorded, /*logged_comparisons=*/true}, requested.mutation);
  comparison_log.Clear();
  EXPECT_FALSE(mutator.wants_comparisons());

  EXPECT_FALSE(mutator.SelectEntry(HashBytes(input), input.size()));
  const MutatedInput hinted = mutator.MutateEntry(input, /*may_request_run=*/true, 64).value();
  EXPECT_EQ(hinted.mutation, kComparison);
  EXPECT_EQ(FromBytes(generator, hinted.bytes).value, 0xCAFEF00D);
}

}  // namespace
}  // namespace confute::internal
