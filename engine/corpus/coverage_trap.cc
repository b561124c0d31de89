#include "engine/corpus/coverage_trap.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "absl/cleanup/cleanup.h"
#include "engine/observe/coverage.h"
#include "engine/observe/feedback.h"

namespace confute::internal {
namespace {

constexpr const char* kTrapCondition = "confute: the features to keep were reached";

constexpr uint8_t kLeastCounts[] = {1, 2, 3, 4, 8, 16, 32, 128};
constexpr size_t kCountClasses = std::size(kLeastCounts);

// `count` is not zero.
uint32_t FeatureOf(size_t counter, uint8_t count) {
  size_t count_class = kCountClasses - 1;
  while (count < kLeastCounts[count_class]) --count_class;
  return static_cast<uint32_t>(kCountClasses * counter + count_class);
}

}  // namespace

CoverageTrap::CoverageTrap(const Property& property, const MemoryLimits& limits)
    : runner_(Wrap(property), limits), shared_(runner_.scratch().As<Shared>()) {
  shared_.property = property;
}

std::span<uint8_t> CoverageTrap::Measured(std::span<uint8_t> counters) {
  return counters.first(std::min(counters.size(), Shared::kMaxCounters));
}

Property CoverageTrap::Wrap(Property property) {
  property.run = Run;
  return property;
}

void CoverageTrap::Arm(const Features& features) {
  shared_.armed_count = std::min(features.size(), Shared::kMaxCounters);
  std::copy_n(features.begin(), shared_.armed_count, shared_.armed);
}

bool CoverageTrap::HasSprung(const Outcome& outcome) {
  return outcome.failed() && outcome.failure.message.ends_with(kTrapCondition);
}

Features CoverageTrap::Reached() const {
  Features features = ReachedEdges(
      {shared_.counters, Measured(EdgeCounters()).size() + Measured(ExtraCounters()).size()});
  for (uint32_t& counter : features) counter = FeatureOf(counter, shared_.counters[counter]);
  return features;
}

// The linker may take an instrumented copy of any library code, so none runs between the clearing
// of the counters and their copying.
void CoverageTrap::Run(Chooser& chooser, const void* /*context*/) {
  auto& shared = ScratchOfWorker().As<Shared>();
  const size_t edge_count = Measured(EdgeCounters()).size();
  const size_t extra_count = Measured(ExtraCounters()).size();
  uint8_t* const edges = EdgeCounters().data();
  uint8_t* const extras = ExtraCounters().data();
  // Labels count only in a numbered case, and a score only if it is a record.
  ++feedback.current_case;
  feedback.records = 0;
  if (extra_count > 0) std::memset(extras, 0, extra_count);
  std::memset(edges, 0, edge_count);
  {
    // A rejected case leaves by an exception.
    const absl::Cleanup measure = [&] {
      std::memcpy(shared.counters, edges, edge_count);
      if (extra_count > 0) std::memcpy(shared.counters + edge_count, extras, extra_count);
      shared.score = feedback.records > 0 ? feedback.best_score : -INFINITY;
    };
    shared.property.run(chooser, shared.property.context);
  }
  if (shared.armed_count == 0 || chooser.status() != DrawStatus::kValid) return;
  for (size_t i = 0; i < shared.armed_count; ++i) {
    const size_t counter = shared.armed[i] / kCountClasses;
    const uint8_t count = shared.counters[counter];
    if (count == 0 || FeatureOf(counter, count) != shared.armed[i]) return;
  }
  FailedCheck{kTrapCondition, "", 0, Unwinding::kSupported} & CheckMessage().stream();
}

}  // namespace confute::internal
