#include "engine/corpus/coverage_trap.h"

#include <algorithm>
#include <cstring>

#include "absl/cleanup/cleanup.h"
#include "engine/run/coverage.h"

namespace confute::internal {
namespace {

constexpr const char* kTrapCondition = "confute: the edges to keep were reached";

}  // namespace

CoverageTrap::CoverageTrap(const Property& property)
    : property_(property),
      mapping_(Sharing::kWithChildren),
      shared_(&*mapping_),
      edge_count_(std::min(EdgeCounters().size(), Shared::kMaxEdges)) {}

Property CoverageTrap::Wrapped() const {
  Property wrapped = property_;
  wrapped.run = Run;
  wrapped.context = this;
  return wrapped;
}

void CoverageTrap::Arm(const EdgeSet& edges) {
  std::copy(edges.begin(), edges.end(), shared_->armed);
  shared_->armed_count = edges.size();
}

bool CoverageTrap::HasSprung(const Outcome& outcome) {
  return outcome.failed() && outcome.failure.message.ends_with(kTrapCondition);
}

EdgeSet CoverageTrap::Reached() const { return ReachedEdges({shared_->counters, edge_count_}); }

void CoverageTrap::Run(Chooser& chooser, const void* context) {
  const auto& trap = *static_cast<const CoverageTrap*>(context);
  Shared& shared = *trap.shared_;
  uint8_t* const counters = EdgeCounters().data();
  std::memset(counters, 0, trap.edge_count_);
  {
    // A rejected case leaves by an exception.
    const absl::Cleanup measure = [&] {
      if (shared.armed_count == 0) std::memcpy(shared.counters, counters, trap.edge_count_);
    };
    trap.property_.run(chooser, trap.property_.context);
  }
  if (shared.armed_count == 0 || chooser.status() != DrawStatus::kValid) return;
  for (size_t i = 0; i < shared.armed_count; ++i) {
    if (counters[shared.armed[i]] == 0) return;
  }
  FailedCheck{kTrapCondition, "", 0, Unwinding::kSupported} & CheckMessage().stream();
}

}  // namespace confute::internal
