// What a Runner keeps between runs. The process that runs the cases reads and writes it too, so it
// holds no pointers to the heap.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "engine/choice/case.h"
#include "engine/choice/case_enumerator.h"
#include "engine/observe/comparisons.h"
#include "engine/observe/edge_clock.h"
#include "engine/observe/feedback.h"
#include "engine/run/case_files.h"
#include "engine/run/definitions.h"
#include "engine/run/request.h"

namespace confute::internal {

// Shared memory for a property of Confute's own that wraps the user's. A worker that starts the
// program anew has none of the runner's heap or stack, so the two exchange data here.
class Scratch {
 public:
  // It starts as zero bytes.
  template <class T>
  T& As() {
    static_assert(std::is_trivially_copyable_v<T> && sizeof(T) <= sizeof(bytes_));
    return *reinterpret_cast<T*>(bytes_);
  }

 private:
  alignas(std::max_align_t) char bytes_[size_t{32} << 20];
};

struct RunMemory {
  static constexpr size_t kMaxCounters = size_t{1} << 24;

  // The case that bounded runs must be smaller than, and that searches start from.
  CaseBuffer bound;
  uint64_t bound_length = 0;

  std::atomic<uint64_t> tries = 0;  // How many cases have been drawn.
  std::atomic<uint64_t> calls = 0;  // How often the body has run.

  // The results of the last run that traced or logged these.
  uint8_t counters[kMaxCounters];
  ComparisonLog comparisons;
  EdgeClock edge_clock;

  // The state of the sweeps so far.
  SweepTally tally;
  Feedback feedback;  // Kept only if they have run commands.
  CaseEnumerator enumerator;

  CaseFiles files;
  Definitions definitions;
  Scratch scratch;
};

}  // namespace confute::internal
