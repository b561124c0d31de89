// Each mutation of a sentence, applied alone.

#include <confute/gen/grammar.h>
#include <gmock/gmock.h>

#include <string>

#include "engine/features/grammar/grammar.h"
#include "engine/features/grammar/sentence_learner.h"
#include "tests/support/mutation_fixture.h"

namespace confute::internal::mutation_test {
namespace {

std::string NestedList(Source& s) {
  return s.Draw(gen::Grammar("list ::= '(' item* ')'  item ::= [a-c] | 'word' | list"));
}

MUTATION_TEST(DerivePart) {
  Fixture fixture(NestedList, "\4(ab)");
  EXPECT_THAT(fixture.Mutate(DerivePart), testing::IsSupersetOf({"(cb)", "(aword)", "(a())"}));
}

MUTATION_TEST(SplicePart) {
  Fixture fixture(NestedList, "\4(ab)");
  fixture.learner<SentenceLearner>().AddEntry(
      {fixture.Decode("\7((cac))"), {}, /*has_new_edges=*/true});
  EXPECT_THAT(fixture.Mutate(SplicePart), testing::IsSupersetOf({"(aa)", "(a(cac))", "(cac)"}));
}

MUTATION_TEST(InsertItems) {
  Fixture fixture(NestedList, "\4(ab)");
  EXPECT_THAT(fixture.Mutate(InsertItems), testing::IsSupersetOf({"(abc)", "(awordb)", "(abab)"}));
}

MUTATION_TEST(DropItems) {
  Fixture fixture(NestedList, "\5(abc)");
  EXPECT_THAT(fixture.Mutate(DropItems), testing::IsSupersetOf({"(ac)", "(c)"}));
}

MUTATION_TEST(NestPart) {
  Fixture fixture(NestedList, "\6(a(b))");
  EXPECT_THAT(fixture.Mutate(NestPart), testing::IsSupersetOf({"(b)", "(a(a(b)))"}));
}

TEST(Mutations, HintsKeepASentenceInItsGrammar) {
  Fixture fixture(NestedList, "\4(ab)");
  const Hint hint = {.action = Hint::Action::kSplice, .erased = 1, .node = 0, .value = 2};
  EXPECT_EQ(fixture.Follow(hint, "word"), Texts{"(aword)"});
  EXPECT_EQ(fixture.Follow(hint, "ward"), Texts{});
}

}  // namespace
}  // namespace confute::internal::mutation_test
