// libFuzzer's custom mutator and crossover, working on recorded choices.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "engine/mutate/mutant.h"
#include "engine/support/mapping.h"

namespace confute::internal {

// The input that ran last, and the case that it decoded to.
struct LastRun {
  std::string_view input;
  CaseView recorded;
};

class Mutator {
 public:
  // `input` may lie in `out`, and may be longer. An input whose case is unknown is returned as it
  // is, to have it recorded.
  size_t Mutate(std::string_view input, const LastRun& last_run, std::span<char> out,
                uint64_t seed);

  // Returns zero to decline.
  size_t CrossOver(std::string_view first, std::string_view second, const LastRun& last_run,
                   std::span<char> out, uint64_t seed);

 private:
  void LearnFrom(const LastRun& last_run, Random& random);
  std::optional<CaseView> FindCase(std::string_view input, const LastRun& last_run) const;
  size_t MutateUnknown(std::string_view input, std::span<char> out);
  size_t SizeLimit(size_t input_size, size_t max_size);
  size_t Emit(std::string_view bytes, std::span<char> out);

  Mapping<MutatorMemory> memory_;
  std::optional<uint64_t>
      awaited_;  // The hash of an input whose case is to be kept once it has run.
  size_t size_limit_ = 64;
  uint64_t calls_since_news_ = 0;
};

}  // namespace confute::internal
