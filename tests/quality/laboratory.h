// Finds, shrinks and explains the failures of a property in this program, with no fuzzer.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "engine/shrink/failure_shrinker.h"
#include "engine/worker/forked_runner.h"

namespace confute::testing {

enum class Start {
  kRandom,  // The first failure among random cases of growing size.
  kLarge,   // A long failing input, with the arbitrary bytes that a fuzzer leaves.
  kHuge,    // A failing case in which recipes give at least 10,000 elements.
};

class Laboratory {
 public:
  explicit Laboratory(std::string_view property);

  // Throws if the property does not fail.
  internal::FailingCase Find(uint64_t seed, Start start = Start::kRandom);
  internal::FailingCase FromInput(std::string_view input);

  internal::ShrunkFailure Shrink(const internal::FailingCase& failing,
                                 const internal::ShrinkOptions& options);
  // The outermost values, separated by "; ".
  std::string Print(const internal::Case& content);
  std::string Minimum(uint64_t seed, Start start = Start::kRandom);

  // The values with their notes, as in the report, and whether the free ones may change together.
  std::string Explain(const internal::FailingCase& failing, uint64_t seed);

 private:
  internal::FailingCase FindHuge(uint64_t seed);
  internal::Outcome Describe(const internal::Case& content);

  std::unique_ptr<internal::Runner> runner_;
};

}  // namespace confute::testing
