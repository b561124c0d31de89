#include "engine/fuzz/minimize_step.h"

#include "engine/support/files.h"

namespace confute::internal {

bool IsMinimizeStep(const Flags& flags) {
  return flags.EngineFlag("minimize_crash_internal_step") == "1" && flags.Paths().size() == 1;
}

std::string ShrinkForMinimizeStep(const Target& target) {
  const std::string input = ReadFile(target.flags.Paths().front());
  DiagnosisOptions options = target.Options();
  // libFuzzer gives each step this long. Half is left for checking the result.
  if (const std::optional<Duration> limit = target.flags.EngineTimeLimit("max_total_time"))
    options.max_shrink_time = *limit / 2;
  Diagnoser diagnoser(target.property, options);
  const Outcome original = diagnoser.Reproduce(input);
  if (!original.failed()) return "";
  const Shrunk shrunk = diagnoser.ShrinkOnly(SameFailure(original.failure),
                                             {original.failure, original.recorded, original.time});

  // Only fewer bytes count as progress, and zeros at the end can usually go. A mutator cannot
  // return an empty input.
  std::string whole = EncodeFor(target.property, shrunk.best);
  if (whole.empty()) whole.push_back('\0');
  const size_t last = whole.find_last_not_of('\0');
  const std::string trimmed = whole.substr(0, last == std::string::npos ? 1 : last + 1);
  for (const std::string& candidate : {trimmed, whole}) {
    if (candidate.size() >= input.size()) continue;
    const Outcome outcome = diagnoser.Reproduce(candidate);
    if (outcome.FailedAs(original.failure) && Hash(outcome.recorded) == Hash(shrunk.best))
      return candidate;
  }
  return "";
}

}  // namespace confute::internal
