#include "engine/fuzz/libfuzzer_mutator.h"

#include <confute/confute.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "tests/support/draw.h"

namespace confute::internal {
namespace {

using Shape = std::variant<int16_t, std::string, std::vector<int64_t>>;
using Parts =
    std::tuple<std::vector<Shape>, double, std::optional<std::string>, std::vector<int>, uint32_t>;

// Calls the mutator as libFuzzer does, with a run after each call.
template <class G>
class Fuzzing {
 public:
  explicit Fuzzing(G generator) : generator_(std::move(generator)) {}

  ValueOf<G> Run(std::string input) {
    input_ = std::move(input);
    auto drawn = FromBytes(generator_, input_);
    recorded_ = std::move(drawn.choices);
    return std::move(*drawn.value);
  }

  std::string Mutate(std::string input, size_t max_size = 4096) {
    const size_t size = input.size();
    input.resize(std::max(size, max_size));
    const size_t written = adapter_.Mutate({input.data(), size}, {input_, recorded_},
                                           {input.data(), max_size}, ++seed_);
    EXPECT_LE(written, max_size);
    return input.substr(0, written);
  }

  std::string CrossOver(const std::string& other) {
    std::string out(4096, '\0');
    return out.substr(0, adapter_.CrossOver(input_, other, {input_, recorded_}, out, ++seed_));
  }

  void KeepOnly(std::string_view name) {
    for (MutationId id = 0; id < kRecording; ++id) {
      const std::string_view other = mutator_.weights().NameOf(id);
      if (other != name) mutator_.weights().Disable(other);
    }
  }

  // The values that one mutation of `input` can give.
  std::set<ValueOf<G>> Reach(const std::string& input, int tries = 2000) {
    std::set<ValueOf<G>> reached;
    for (int i = 0; i < tries; ++i) {
      Run(input);
      reached.insert(Run(Mutate(input)));
    }
    return reached;
  }

 private:
  G generator_;
  Mutator mutator_;
  LibFuzzerMutator adapter_{mutator_};
  std::string input_;
  Case recorded_;
  uint64_t seed_ = 0;
};

template <size_t... kIndices>
int CountChangedParts(const Parts& a, const Parts& b,
                      std::index_sequence<kIndices...> /*indices*/) {
  const auto text_of = [](const auto& part) {
    Printer printer;
    Print(part, printer);
    return printer.text();
  };
  return ((text_of(std::get<kIndices>(a)) != text_of(std::get<kIndices>(b)) ? 1 : 0) + ...);
}

TEST(LibFuzzerMutator, ChangesOnePartAndLeavesTheRest) {
  Fuzzing fuzzing(gen::Any<Parts>());
  int changed = 0;
  int scrambled = 0;
  for (uint64_t seed = 1; seed <= 3000; ++seed) {
    const std::string input = Encode(FromSeed(gen::Any<Parts>(), seed % 50).choices);
    const Parts before = fuzzing.Run(input);
    const int count = CountChangedParts(before, fuzzing.Run(fuzzing.Mutate(input)),
                                        std::make_index_sequence<5>());
    changed += count == 1 ? 1 : 0;
    scrambled += count > 1 ? 1 : 0;
  }
  EXPECT_GT(changed, 2500);
  // Only the first guess at the shape of an element or alternative may shift what follows.
  EXPECT_LE(scrambled, 10);
}

TEST(LibFuzzerMutator, RespectsAnyMaxSize) {
  Fuzzing fuzzing(gen::Any<Parts>());
  for (uint64_t seed = 1; seed <= 2000; ++seed) {
    const std::string input = Encode(FromSeed(gen::Any<Parts>(), seed).choices);
    fuzzing.Run(input);
    EXPECT_FALSE(fuzzing.Mutate(input, /*max_size=*/1 + seed % 40).empty());
  }
}

TEST(LibFuzzerMutator, HasAnUnknownInputRecordedBeforeItChangesIt) {
  Fuzzing fuzzing(gen::Any<int>());
  fuzzing.Run("\x01");
  const std::string unknown = "\x12\x34\x56\x78";
  EXPECT_EQ(fuzzing.Mutate(unknown), unknown);
  fuzzing.Run(unknown);
  EXPECT_NE(fuzzing.Mutate(unknown), unknown);
}

TEST(LibFuzzerMutator, GrowsInputsSlowly) {
  Fuzzing fuzzing(gen::Any<std::vector<int64_t>>());
  size_t longest = 0;
  for (int chain = 0; chain < 200; ++chain) {
    std::string input = "\x01";
    for (int depth = 0; depth < 5; ++depth) {
      input = fuzzing.Mutate(input);
      fuzzing.Run(input);
      longest = std::max(longest, input.size());
    }
  }
  EXPECT_GT(longest, 16);
  EXPECT_LT(longest, 100);
}

int Nesting(Source& s) {
  const std::vector<int> inner = s.Draw(gen::Vectors(Nesting));
  return 1 + (inner.empty() ? 0 : inner.front() + inner.back() % 7);
}

TEST(LibFuzzerMutator, SeesTheSameValuesWithFewerSpans) {
  // The longer runs of flags nest past the limit on depth.
  for (const size_t flags : {3, 300, 340, 341, 342, 343, 2000}) {
    const std::string input =
        std::string(flags, '\x01') + std::string("\x00\x01\x00\x01\x01\x00", 6);
    Decoder decoder(input);
    const auto lean = DrawFrom(&Nesting, decoder, {.is_for_mutator = true});
    const auto full = FromBytes(&Nesting, input);
    EXPECT_EQ(lean.value, full.value) << flags;
    EXPECT_EQ(Encode(lean.choices), Encode(full.choices)) << flags;
    EXPECT_LT(lean.choices.nodes.size(), full.choices.nodes.size());
  }
}

using Digits = std::vector<int>;

std::set<Digits> ReachOf(std::string_view mutation) {
  Fuzzing fuzzing(gen::Vectors(gen::Integers(0, 9), {.min_size = 2, .max_size = 4}));
  fuzzing.KeepOnly(mutation);
  return fuzzing.Reach(std::string("\x01\x05\x01\x09\x01\x02\x00", 7));
}

TEST(LibFuzzerMutator, AppliesTheOnlyEnabledMutation) {
  EXPECT_EQ(ReachOf("delete_elements"), (std::set<Digits>{{5, 9}, {5, 2}, {9, 2}}));
  EXPECT_EQ(ReachOf("swap_elements"), (std::set<Digits>{{9, 5, 2}, {2, 9, 5}, {5, 2, 9}}));
  EXPECT_EQ(ReachOf("sort_elements"), (std::set<Digits>{{2, 5, 9}, {9, 5, 2}}));
  EXPECT_TRUE(ReachOf("duplicate_elements").contains({5, 9, 9, 2}));
  EXPECT_TRUE(ReachOf("insert_element").contains({5, 9, 2, 7}));
  EXPECT_TRUE(ReachOf("copy_value").contains({5, 9, 5}));
  EXPECT_TRUE(ReachOf("step_number").contains({6, 9, 2}));
  EXPECT_TRUE(ReachOf("edge_value").contains({0, 9, 2}));
  EXPECT_EQ(ReachOf("redraw_number").size(), 3 * 9);
}

TEST(LibFuzzerMutator, CrossesOverAtTheSameLabel) {
  const auto pairs = [](Source& s) {
    return std::pair{s.Draw("a", gen::Integers(0, 9)), s.Draw("b", gen::Integers(0, 9))};
  };
  Fuzzing fuzzing(pairs);
  fuzzing.Run("\x03\x04");
  fuzzing.Mutate("\x03\x04");
  std::set<std::pair<int, int>> reached;
  for (int i = 0; i < 300; ++i) {
    fuzzing.Run("\x01\x02");
    if (const std::string child = fuzzing.CrossOver("\x03\x04"); !child.empty())
      reached.insert(fuzzing.Run(child));
  }
  EXPECT_EQ(reached, (std::set<std::pair<int, int>>{{3, 2}, {1, 4}, {3, 4}}));
}

}  // namespace
}  // namespace confute::internal
