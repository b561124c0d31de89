// Measures the edges of a whole run, generators included, and can make a run fail when it reaches
// all of a set. To the shrinker, keeping those edges is then keeping a failure.
#pragma once

#include <confute/internal/property.h>

#include <cstddef>
#include <cstdint>

#include "engine/run/edge_set.h"
#include "engine/run/forked_runner.h"
#include "engine/support/mapping.h"

namespace confute::internal {

class CoverageTrap {
 public:
  explicit CoverageTrap(const Property& property);
  CoverageTrap(const CoverageTrap&) = delete;
  CoverageTrap& operator=(const CoverageTrap&) = delete;

  // The property to run. It refers to this object.
  Property Wrapped() const;

  // With no edges, runs are measured instead.
  void Arm(const EdgeSet& edges);
  static bool HasSprung(const Outcome& outcome);

  // Of the last measured run that did not crash.
  EdgeSet Reached() const;

 private:
  struct Shared {
    static constexpr size_t kMaxEdges = size_t{1} << 24;

    size_t armed_count = 0;
    uint32_t armed[kMaxEdges];
    uint8_t counters[kMaxEdges];
  };

  static void Run(Chooser& chooser, const void* context);

  Property property_;
  Mapping<Shared> mapping_;
  Shared* shared_;
  size_t edge_count_;
};

}  // namespace confute::internal
