// Applies one mutation directly to a small case over fixed seeds, and collects the results.
#pragma once

#include <confute/source.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/codec/codec.h"
#include "engine/features/feature.h"
#include "engine/mutate/mutations.h"
#include "engine/support/mapping.h"
#include "tests/support/draw.h"

namespace confute::internal::mutation_test {

using Texts = std::set<std::string>;

// Every text that a pattern gives when each '?' in it is replaced with one of `characters`.
inline Texts Expand(std::vector<std::string> patterns, std::string_view characters = "0123456789") {
  Texts texts;
  while (!patterns.empty()) {
    std::string pattern = std::move(patterns.back());
    patterns.pop_back();
    const size_t at = pattern.find('?');
    if (at == std::string::npos) {
      texts.insert(pattern);
      continue;
    }
    for (const char character : characters)
      patterns.push_back(pattern.replace(at, 1, 1, character));
  }
  return texts;
}

// The rows of the generic table, and of every feature's.
inline std::vector<Mutation> AllMutations() {
  std::vector<Mutation> rows(std::begin(kMutations), std::end(kMutations));
  for (const Feature* feature : AllFeatures())
    rows.insert(rows.end(), feature->mutations.begin(), feature->mutations.end());
  return rows;
}

class Fixture {
 public:
  // Draws a case, and returns all of its values as a short text.
  using Subject = std::string (*)(Source& source);

  Fixture(Subject subject, std::string_view input, const Codec& codec = NativeCodec())
      : subject_(subject), encoder_(codec.MakeEncoder()), case_(Decode(input)) {
    memory_->learners = learners_;
  }

  Case Decode(std::string_view input, std::string* text = nullptr) const {
    const auto body = [&](Source& source) {
      const std::string values = subject_(source);
      if (text != nullptr) *text = values;
    };
    Decoder decoder(input);
    return RecordBody(body, decoder, {.is_for_mutator = true}).choices;
  }

  // Lets mutations copy the shapes of this input's elements and alternatives.
  void AddExample(std::string_view input) {
    Random random(HashBytes(input));
    const CaseCache::Position position = memory_->cache.Add(HashBytes(input), Decode(input));
    memory_->donors.Collect(memory_->cache, position, random);
  }
  Constants& constants() { return memory_->constants; }
  template <class T>
  T& learner() {
    return memory_->learner<T>();
  }

  // The case's node of this kind that has `index` others of the kind before it.
  NodeId Find(Kind kind, int index = 0) const {
    NodeId id = 0;
    while (case_.nodes.at(id).kind != kind || index-- > 0) ++id;
    return id;
  }

  // The subject's text for every mutant. A mutation that returns false adds nothing.
  template <class Apply>
  Texts Reach(const Apply& apply) {
    std::set<std::string> inputs;
    for (uint64_t seed = 0; seed < kSeeds; ++seed) {
      Random random(seed);
      Mutant mutant(case_, random, *memory_, *encoder_, /*max_growth=*/8, kMaxSize);
      if (apply(mutant)) inputs.emplace(mutant.Finish());
    }
    Texts texts;
    for (const std::string& input : inputs) {
      std::string text;
      Decode(input, &text);
      texts.insert(text);
    }
    return texts;
  }
  // Also checks that the mutation's row in its table would let the fuzzer try it on this case.
  Texts Mutate(bool (*apply)(Mutant&)) {
    for (const Mutation& row : AllMutations())
      EXPECT_TRUE(row.apply != apply || row.suits(case_)) << row.name;
    return Reach(apply);
  }
  Texts Cross(CrossOverMutation cross, std::string_view other_input) {
    const Case other = Decode(other_input);
    return Reach([&](Mutant& mutant) { return cross(mutant, other); });
  }
  Texts Follow(const Hint& hint, std::string_view word = "") {
    return Reach([&](Mutant& mutant) { return ApplyHint(mutant, hint, word); });
  }

  static constexpr size_t kMaxSize = 1000;

 private:
  static constexpr uint64_t kSeeds = 4000;

  Subject subject_;
  std::unique_ptr<Encoder> encoder_;
  std::vector<std::unique_ptr<Learner>> learners_ = LearnersOfFeatures({});
  Mapping<MutatorMemory> memory_;
  Case case_;
};

// The addresses of the functions that have a MUTATION_TEST.
inline std::set<uintptr_t>& TestedFunctions() {
  static std::set<uintptr_t> functions;
  return functions;
}

// Defines the test of a mutation or a crossover, and notes that it has one.
#define MUTATION_TEST(Function)                                                \
  [[maybe_unused]] const bool kHasTestOf##Function =                           \
      TestedFunctions().insert(reinterpret_cast<uintptr_t>(&Function)).second; \
  TEST(Mutations, Function)

}  // namespace confute::internal::mutation_test
