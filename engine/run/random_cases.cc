#include "engine/run/random_cases.h"

#include "engine/support/format.h"

namespace confute::internal {

Outcome RunRandomCase(Runner& runner, uint64_t seed, uint64_t index, const RunOptions& options) {
  const SweepTally& tally = runner.memory().tally;
  const SweepTally before = tally;
  Outcome outcome = runner.RunBatch(
      Sweep{.seed = seed, .max_tries = 1, .max_time = Duration::max(), .first_index = index},
      options);
  // A sweep passes unless its case fails, so the counts must tell what the case did.
  if (outcome.verdict == Verdict::kPassed && tally.passed == before.passed) {
    const bool is_skipped = options.skip_body && tally.rejected == before.rejected;
    outcome.verdict = is_skipped ? Verdict::kSkipped : Verdict::kRejected;
  }
  return outcome;
}

Error TooManyRejections(std::string_view name, uint64_t passed, uint64_t rejected,
                        const char* last_reason) {
  return Error{Format("{} rejected {} {}{}. Generate valid values rather than filtering for them",
                      name, passed == 0 ? "all" : Format("{} of", rejected),
                      Count(passed + rejected, "case"),
                      last_reason == nullptr ? "" : Format(", the last because {}", last_reason))};
}

}  // namespace confute::internal
