#include "gens/stages/plan.h"

#include <algorithm>

#include "engine/support/format.h"

namespace confute::internal {

void Stage::Convert(std::any& state) const {
  for (const Conversion& conversion : conversions) state = conversion.convert(std::move(state));
}

std::string CheckStage(const Plan& plan, const Stage& stage) {
  if (stage.model.state != &plan.result()) {
    return Format("its events change a {}, but it is handed a {}", stage.model.state->name,
                  plan.result().name);
  }
  for (const Stage& earlier : plan.stages) {
    if (earlier.name == stage.name) return "an earlier stage has the same name";
  }
  for (const EventKind* kind : stage.script->kinds) {
    const auto matches = [kind](const EventStep& event) { return event.kind == kind; };
    if (std::none_of(stage.model.events.begin(), stage.model.events.end(), matches))
      return Format("its script has a {}, which is not one of its events", kind->name);
  }
  if (stage.options.sample > 0 && stage.options.per_region > 0)
    return "it can be sampled or searched by region, but not both";
  return CheckLimits(*stage.script);
}

SharedPlan StartPlan(const StateKind& kind, std::any initial) {
  return std::make_shared<const Plan>(Plan{&kind, std::move(initial)});
}

SharedPlan WithStage(const Plan& plan, std::string_view name, const StageModel& model,
                     const Script& script, const StageOptions& options) {
  Stage stage = {std::string(name), model, NodeOf(script), options};
  if (const std::string problem = CheckStage(plan, stage); !problem.empty())
    ReportMisuse(Format("stage '{}': {}", name, problem));
  auto longer = std::make_shared<Plan>(plan);
  longer->stages.push_back(std::move(stage));
  return longer;
}

SharedPlan WithConversion(const Plan& plan, Conversion conversion) {
  if (plan.stages.empty())
    return StartPlan(*conversion.to, conversion.convert(std::any(plan.initial)));
  auto longer = std::make_shared<Plan>(plan);
  longer->stages.back().conversions.push_back(std::move(conversion));
  return longer;
}

std::any DrawPlan(const Plan& plan, Source& source) {
  std::any state = plan.initial;
  for (const Stage& stage : plan.stages) {
    DrawStage(stage, source, state);
    stage.Convert(state);
  }
  return state;
}

}  // namespace confute::internal
