#include "engine/flags/check_plan.h"

#include <algorithm>

namespace confute::internal {
namespace {

// These hold only when no flag sets a limit.
constexpr uint64_t kDefaultEnumeratedCases = 20'000'000;
constexpr Duration kDefaultEnumerationTime = std::chrono::seconds(60);
constexpr uint64_t kDefaultTestCases = 10'000;
constexpr Duration kDefaultTestTime = std::chrono::seconds(2);

}  // namespace

CheckPlan PlanCheck(const Target& target) {
  const Flags& flags = target.flags;
  CheckPlan plan;
  plan.options = target.Options();
  plan.paths = flags.Paths();
  plan.sample_paths = flags.samples;
  if (flags.mode == Mode::kExhaust) plan.order = Sweep::Order::kEnumerated;
  if (flags.mode == Mode::kCheck) plan.max_cases = flags.check_count;

  // As for libFuzzer, -runs=-1 and -max_total_time=0 ask for no limit.
  const std::optional<int64_t> runs = flags.EngineNumber("runs");
  if (runs && *runs >= 0) plan.max_cases = std::min(plan.max_cases, static_cast<uint64_t>(*runs));
  plan.max_time = flags.EngineTimeLimit("max_total_time").value_or(plan.max_time);
  if (runs || flags.EngineFlag("max_total_time") || flags.mode == Mode::kCheck) return plan;

  plan.max_cases = flags.mode == Mode::kExhaust ? kDefaultEnumeratedCases : kDefaultTestCases;
  plan.max_time = flags.mode == Mode::kExhaust ? kDefaultEnumerationTime : kDefaultTestTime;
  return plan;
}

}  // namespace confute::internal
