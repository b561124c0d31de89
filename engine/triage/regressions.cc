#include "engine/triage/regressions.h"

#include "engine/run/registry.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

Property PropertyFor(const Regression& regression, Property property) {
  if (regression.call == nullptr) return property;
  // Unlike the regression itself, its function has the same address in every worker.
  property.context = reinterpret_cast<const void*>(regression.call);
  property.run = [](Chooser& /*chooser*/, const void* context) {
    if (BeginBody()) reinterpret_cast<void (*)()>(const_cast<void*>(context))();
  };
  return property;
}

}  // namespace

std::vector<Bug> FailingRegressions(const Property& property, const InvestigationOptions& options) {
  std::vector<Bug> bugs;
  for (const Regression& regression : Regressions()) {
    if (std::string_view(regression.property) != property.name) continue;
    ForkedRunner runner(PropertyFor(regression, property), options.memory);
    Outcome outcome = runner.Decode(
        regression.input,
        {.time_limit = options.time_limit, .describe = true, .check_leaks = options.check_leaks});
    ThrowIfMisuse(outcome);
    if (!outcome.failed()) continue;
    Bug& bug = bugs.emplace_back();
    bug.failure = outcome.failure;
    bug.shrunk = {Tree(std::move(outcome.recorded)), std::move(outcome.values)};
    bug.trace = std::move(outcome.trace);
    bug.rate = {.failures = 1, .runs = 1};
    bug.failed_regression = Format("{}:{}", BaseName(regression.file), regression.line);
  }
  return bugs;
}

}  // namespace confute::internal
