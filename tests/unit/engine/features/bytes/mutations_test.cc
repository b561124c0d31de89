// Each mutation of the structure within a string, applied alone.

#include <confute/confute.h>
#include <gmock/gmock.h>

#include <string>

#include "engine/features/bytes/byte_learner.h"
#include "engine/features/bytes/bytes.h"
#include "tests/support/mutation_fixture.h"

namespace confute::internal::mutation_test {
namespace {

using testing::IsSupersetOf;

std::string WholeInput(Source& s) {
  const auto bytes = s.Draw(gen::Rest());
  return {bytes.begin(), bytes.end()};
}

// Tells the learner of a string, as if it were a corpus entry.
void Remember(Fixture& fixture, std::string_view text) {
  const Case entry = fixture.Decode(text);
  fixture.learner<ByteLearner>().Remember(entry.nodes.back(), text, /*is_example=*/true);
}

MUTATION_TEST(Havoc) {
  Fixture fixture(WholeInput, "abcd");
  Remember(fixture, "WXYZ");
  EXPECT_THAT(fixture.Mutate(Havoc), IsSupersetOf({"bbcd", "abd", "abbcd", "aXcd"}));
}

MUTATION_TEST(MutateTokens) {
  Fixture fixture(WholeInput, "f(ab)+1");
  Remember(fixture, "g(cd)");
  EXPECT_THAT(fixture.Mutate(MutateTokens),
              IsSupersetOf({"f(cd)+1", "f+1", "f()+1", "f(ab)(ab)+1", "g(ab)+1", "f(ab)+1g(cd)"}));
}

MUTATION_TEST(InsertWord) {
  Fixture fixture(WholeInput, "x=y");
  EXPECT_TRUE(fixture.Mutate(InsertWord).empty());
  fixture.learner<ByteLearner>().dictionary().Add("not");
  EXPECT_THAT(fixture.Mutate(InsertWord), IsSupersetOf({"x=not y", "x=not", "not x=y"}));
}

MUTATION_TEST(MutateRecords) {
  // A size, a count, and then two records that each have a type and a size.
  const std::string text = "\10\2A\1xB\2yz";
  Fixture fixture(WholeInput, text);
  EXPECT_TRUE(fixture.Mutate(MutateRecords).empty());
  Remember(fixture, text);
  SizedText known;
  known.Assign(text);
  for (const size_t at : {0, 3, 6}) known.Add({{at, 1}, static_cast<uint64_t>(text[at]), at + 1});
  fixture.learner<ByteLearner>().SetSizes(known);
  EXPECT_THAT(fixture.Mutate(MutateRecords),
              IsSupersetOf({"\5\1B\2yz", "\13\3A\1xA\1xB\2yz", "\11\2A\2xxB\2yz", "\7\2A\1xB\1z"}));
}

}  // namespace
}  // namespace confute::internal::mutation_test
