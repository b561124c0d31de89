// Counts a fuzzing run's rejected cases, and formats its statistics.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "engine/mutate/mutation_weights.h"

namespace confute::internal {

// Counts rejected cases by their reason, which is a literal.
class Rejections {
 public:
  struct Reason {
    const char* text = nullptr;
    uint64_t count = 0;
  };

  void Count(const char* reason);
  uint64_t total() const { return total_; }
  // Most frequent first. Unused entries have no text.
  std::array<Reason, 16> Sorted() const;

 private:
  std::array<Reason, 16> reasons_{};
  uint64_t total_ = 0;
};

// Empty unless nearly all of the cases were rejected.
std::string FormatRejectionWarning(std::string_view property, const Rejections& rejections,
                                   uint64_t cases);

std::string FormatStatistics(std::string_view property, const Rejections& rejections,
                             const MutationWeights& weights);

}  // namespace confute::internal
