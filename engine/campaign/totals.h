// How much a property has been fuzzed, over all runs of a campaign.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/support/clock.h"

namespace confute::internal {

// What the fuzzers of one run have done so far.
struct FuzzerCounts {
  uint64_t runs = 0;
  uint64_t rejected = 0;
  uint64_t edges = 0;  // Zero until libFuzzer has printed it.
  uint64_t corpus = 0;
};

struct Totals {
  struct Point {
    Duration time;
    uint64_t edges;
  };

  // Adds some time, after which the counts are these.
  void Advance(Duration elapsed, const FuzzerCounts& now);
  Duration SinceLastGain() const { return time - last_gain; }

  Duration time{};
  Duration last_gain{};  // When the edges last grew.
  FuzzerCounts counts;
  std::vector<Point> history;  // Where the edges changed. A long one is thinned out.
};

// docs/formats.md has the format. ParseTotals throws Error, which names `file`.
std::string SerializeTotals(const Totals& totals);
Totals ParseTotals(std::string_view text, const std::string& file);

}  // namespace confute::internal
