// Turns labels and scores into coverage. libFuzzer clears and scans these counters around every
// run, so this file stays out of unity builds: only a program that gives feedback links it.

#include <confute/internal/feedback.h>
#include <confute/internal/trace.h>

#include <cmath>

#include "engine/observe/coverage.h"
#include "engine/observe/feedback.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

constexpr size_t kLabelProbes = 32;
constexpr size_t kScoreCounters = 512;

struct alignas(64) FeedbackCounters {
  uint8_t labels[Feedback::kMaxLabels];
  uint8_t scores[kScoreCounters];
};

[[gnu::used, gnu::section("__libfuzzer_extra_counters")]] FeedbackCounters feedback_counters;

}  // namespace

void NoteLabel(std::string_view label) {
  TraceLabel(label);
  if (feedback.current_case == 0) return;
  const uint64_t hash = HashBytes(label);
  for (size_t probe = 0; probe < kLabelProbes; ++probe) {
    const size_t slot = (hash + probe) % Feedback::kMaxLabels;
    Feedback::Label& known = feedback.labels[slot];
    if (known.cases == 0) {
      known.hash = hash;
      known.size = label.copy(known.text, sizeof(known.text));
    }
    if (known.hash != hash) continue;
    if (known.last_case != feedback.current_case) ++known.cases;
    known.last_case = feedback.current_case;
    feedback_counters.labels[slot] = 1;
    return;
  }
}

// Each new best score sets a feature that libFuzzer has not seen, so that it keeps the input.
void NoteScore(double score) {
  if (feedback.current_case == 0 || std::isnan(score)) return;
  if (feedback.records > 0 && score <= feedback.best_score) return;
  feedback.best_score = score;
  if (feedback.record_case == feedback.current_case) return;
  feedback.record_case = feedback.current_case;
  const uint64_t record = feedback.records++;
  feedback_counters.scores[record % kScoreCounters] =
      kDistinctCounts[record / kScoreCounters % std::size(kDistinctCounts)];
}

}  // namespace confute::internal
