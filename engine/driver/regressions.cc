#include "engine/driver/regressions.h"

#include <unistd.h>

#include "engine/report/text_report.h"
#include "engine/run/registry.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

Property PropertyFor(const Regression& regression, Property property) {
  if (regression.call == nullptr) return property;
  property.context = &regression;
  property.run = [](Chooser& /*chooser*/, const void* context) {
    if (BeginBody()) static_cast<const Regression*>(context)->call();
  };
  return property;
}

}  // namespace

bool RunRegressions(const Target& target) {
  bool all_pass = true;
  for (const Regression& regression : Regressions()) {
    if (std::string_view(regression.property) != target.property.name) continue;
    const InvestigationOptions options = target.Options();
    ForkedRunner runner(PropertyFor(regression, target.property), options.memory);
    const Outcome outcome = runner.Decode(
        regression.input,
        {.time_limit = options.time_limit, .describe = true, .check_leaks = options.check_leaks});
    ThrowIfMisuse(outcome);
    if (!outcome.failed()) continue;
    all_pass = false;
    std::string text = fmt::format("The regression at {}:{} still fails.\n",
                                   BaseName(regression.file), regression.line);
    text += FormatHeadline(target.property.name, outcome.failure);
    if (!outcome.values.empty()) {
      text +=
          FormatCall(target.property.name, NoteValues({Tree(outcome.recorded), outcome.values}));
    }
    WriteAll(STDERR_FILENO, text);
  }
  return all_pass;
}

}  // namespace confute::internal
