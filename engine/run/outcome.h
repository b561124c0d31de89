// The result of running one case.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/choice/case.h"
#include "engine/choice/transcript.h"
#include "engine/failure/failure.h"
#include "engine/run/execution.h"
#include "engine/run/trace_log.h"
#include "engine/support/clock.h"

namespace confute::internal {

struct Outcome {
  Verdict verdict = Verdict::kSkipped;
  Case recorded;
  InputProgress input;                  // Only for a codec that exposes its bytes.
  Failure failure;                      // If it failed.
  const char* reject_reason = nullptr;  // If it was rejected.
  Duration time{};
  bool ended_worker = false;

  // With RunOptions::describe.
  std::vector<PrintedValue> values;
  std::vector<TraceLine> trace;
  std::vector<Attachment> attachments;
  std::optional<Attachment> document;
  std::vector<std::string> labels;

  // With `trace_edges` or `trace_features`. The runner's next such run overwrites the counters.
  std::span<const uint8_t> counters;
  double score = 0;

  bool failed() const { return verdict == Verdict::kFailed; }
  bool FailedAs(const Failure& other) const { return failed() && failure.id == other.id; }
};

// About how many passing runs take as long as this one. Budgets count these and not seconds, so
// that a seeded run repeats exactly.
uint64_t CostOf(const Outcome& outcome);

// Throws Error if the property misused a generator, which is a set-up error and not a bug.
void ThrowIfMisuse(const Failure& failure);
void ThrowIfMisuse(const Outcome& outcome);

}  // namespace confute::internal
