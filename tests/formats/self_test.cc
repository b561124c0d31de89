// What the engine promises for every generator, tested with Confute.

#include <confute/for_all.h>
#include <gtest/gtest.h>

#include "engine/choice/size.h"
#include "engine/fuzz/libfuzzer_mutator.h"
#include "engine/mutate/mutator.h"
#include "engine/support/mapping.h"
#include "tests/formats/catalog.h"
#include "tests/quality/laboratory.h"
#include "tests/support/draw.h"

namespace confute::internal {
namespace {

using catalog::Entries;
using catalog::Entry;

// A value out of range ends the worker, which ForAll reports.
Drawn<std::string> DecodeWith(const Entry& entry, std::string_view input) {
  return FromBytes(entry.draw, input);
}

auto Inputs() {
  const auto byte = gen::OneOf(gen::Integers<char>(0, 3), gen::Any<char>());
  return With<"input">(gen::OneOf(gen::Any<std::string>(), gen::Containers<std::string>(byte)));
}

class EveryGenerator : public ::testing::TestWithParam<size_t> {
 protected:
  static const Entry& entry() { return Entries()[GetParam()]; }
};

TEST_P(EveryGenerator, DecodesAnyBytesInRangeAndEncodesThemBack) {
  const Mapping<size_t> accepted(Sharing::kWithChildren);
  const auto result = ForAll({.seed = 1, .runs = 500}, Inputs(), [&](const std::string& input) {
    const auto first = DecodeWith(entry(), input);
    if (first.verdict == Verdict::kRejected) return true;
    ++*accepted;
    const std::string encoded = Encode(first.choices);
    const auto second = DecodeWith(entry(), encoded);
    return second.value == first.value && Hash(second.choices) == Hash(first.choices) &&
           Encode(second.choices) == encoded;
  });
  EXPECT_TRUE(result) << result;
  EXPECT_GE(*accepted, 50);
}

TEST_P(EveryGenerator, MutatesWithinTheSizeLimitAndTheRange) {
  Mutator mutator;
  LibFuzzerMutator adapter(mutator);
  const Mapping<size_t> changes(Sharing::kWithChildren);
  const auto holds = [&](const std::string& input, size_t max_size, uint32_t seed) {
    constexpr std::string_view kFence = "fence";
    const auto drawn = DecodeWith(entry(), input);
    std::string out = std::string(max_size, '\0').append(kFence);
    const size_t size = adapter.Mutate(input, {input, drawn.choices}, {out.data(), max_size}, seed);
    // A cut input has other values, whatever the mutator did.
    const bool has_changed = DecodeWith(entry(), out.substr(0, size)).value != drawn.value;
    if (has_changed && input.size() <= max_size) ++*changes;
    return size <= max_size && out.ends_with(kFence);
  };
  const auto result = ForAll({.seed = 1, .runs = 300}, Inputs(), gen::Integers<size_t>(1, 80),
                             gen::Any<uint32_t>(), holds);
  EXPECT_TRUE(result) << result;
  EXPECT_GE(*changes, 10);
}

// Two bugs that are scattered over the values, so that shrinking one meets the other.
uint64_t BugOf(const std::string& text) { return HashBytes(text) % 5; }

void RunWithBugs(Chooser& chooser, const void* entry) {
  Source source(chooser);
  if (!BeginBody()) return;
  const uint64_t bug = BugOf(source.Draw(static_cast<const Entry*>(entry)->draw));
  CONFUTE_CHECK(bug != 0);
  CONFUTE_CHECK(bug != 1);
}

TEST_P(EveryGenerator, ShrinksToASmallerCaseThatFailsTheSameWay) {
  const auto* const name = new std::string(entry().name + " with bugs");  // The registry keeps it.
  Register({name->c_str(), __FILE__, __LINE__, RunWithBugs, &entry(), /*draws_in_body=*/true});
  testing::Laboratory laboratory(*name);
  const FailingCase found = laboratory.Find(/*seed=*/1, testing::Start::kLarge);
  const Shrunk shrunk = laboratory.Shrink(found, {.seed = 1, .patience = {.calls = 50}});
  EXPECT_TRUE(std::is_lt(CompareSize(shrunk.best, found.best)));
  EXPECT_EQ(BugOf(DecodeWith(entry(), Encode(shrunk.best)).value.value()),
            BugOf(DecodeWith(entry(), Encode(found.best)).value.value()));
}

INSTANTIATE_TEST_SUITE_P(Catalog, EveryGenerator, ::testing::Range<size_t>(0, Entries().size()),
                         [](const auto& each) { return Entries()[each.param].name; });

}  // namespace
}  // namespace confute::internal
