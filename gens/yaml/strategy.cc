#include <confute/strategy.h>

#include <algorithm>

#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "gens/stages/plan.h"
#include "gens/yaml/document.h"
#include "gens/yaml/field_values.h"
#include "gens/yaml/script_reader.h"

namespace confute {
namespace internal::yaml {
namespace {

struct NamedModel {
  std::string name;
  const Catalog::Run* run;
  const Catalog::State* initial;
  StageModel model;
};

class PlanReader {
 public:
  PlanReader(const Catalog& catalog, const Value& models) : catalog_(catalog) {
    for (const auto& [name, model] : models.Entries()) models_.push_back(ReadModel(name, model));
  }

  SharedPlan Read(const Value& steps) {
    const std::vector<Value> items = steps.Items();
    if (items.empty()) steps.Refuse("there are no steps");
    if (items.size() > kMaxStrategySteps)
      steps.Refuse("there are more than " + std::to_string(kMaxStrategySteps) + " steps");
    auto plan = std::make_shared<Plan>();
    for (const Value& step : items)
      AddStage(step.WithKeys({"decompose-combinatoric"}).Get("decompose-combinatoric"), *plan);
    return plan;
  }

 private:
  NamedModel ReadModel(const Value& name, const Value& node) const {
    const Fields fields = node.WithKeys({"initial_state", "run", "valid"});
    const Catalog::Run& run = fields.Get("run").Among(catalog_.runs, "registered set of events");
    NamedModel model = {name.Text(), &run, nullptr, run.model};
    if (const Value* initial = fields.Find("initial_state")) {
      model.initial = &initial->Among(catalog_.states, "registered state");
      if (model.initial->kind != run.model.state) {
        initial->Refuse(Format("this state is a {}, but the model's events change a {}",
                               model.initial->kind->name, run.model.state->name));
      }
    }
    if (const Value* valid = fields.Find("valid")) {
      for (const Value& item : valid->Items()) {
        const Catalog::NamedRule& rule = item.Among(catalog_.rules, "registered rule");
        if (rule.events != run.model.events.data()) item.Refuse("this rule is for other events");
        model.model.rules.push_back(rule.rule);
      }
    }
    return model;
  }

  void AddStage(const Value& node, Plan& plan) {
    const Fields fields = node.WithKeys({"name", "model", "tcs-per-region", "sample", "max-kept",
                                         "max-tried", "printer", "sequence", "let_sequences"});
    const NamedModel& model = fields.Get("model").Among(models_, "model");
    if (plan.stages.empty()) {
      if (model.initial == nullptr)
        fields.Get("model").Refuse("the model of the first step needs an `initial_state`");
      plan = {model.initial->kind, model.initial->value};
    }
    const Value* const name = fields.Find("name");
    Stage stage = {name ? name->Text() : "step " + std::to_string(plan.stages.size() + 1),
                   model.model,
                   NodeOf(ReadTemplate(fields.Get("sequence"), fields.Find("let_sequences"),
                                       *model.run, parts_)),
                   ReadOptions(fields)};
    if (std::any_of(stage.name.begin(), stage.name.end(), [](uint8_t c) { return c < ' '; }))
      name->Refuse("a name must be one line of text");
    if (const std::string problem = CheckStage(plan, stage); !problem.empty())
      node.Refuse("stage " + Quote(stage.name) + ": " + problem);
    if (const Value* printer = fields.Find("printer")) {
      for (const Value& item : printer->Items()) AddConversion(item, stage);
    }
    plan.stages.push_back(std::move(stage));
  }

  static StageOptions ReadOptions(const Fields& fields) {
    const auto read = [&](std::string_view key, uint64_t otherwise) {
      const Value* const value = fields.Find(key);
      return value == nullptr ? otherwise : ReadAmount(*value);
    };
    return {.sample = read("sample", 0),
            .per_region = read("tcs-per-region", 0),
            .max_kept = read("max-kept", UINT64_MAX),
            .max_tried = read("max-tried", 0)};
  }

  void AddConversion(const Value& name, Stage& stage) const {
    const Conversion& conversion =
        name.Among(catalog_.conversions, "registered conversion").conversion;
    if (conversion.from != &stage.result()) {
      name.Refuse(Format("this conversion takes a {}, but is handed a {}", conversion.from->name,
                         stage.result().name));
    }
    stage.conversions.push_back(conversion);
  }

  const Catalog& catalog_;
  std::vector<NamedModel> models_;
  double parts_ = 0;
};

}  // namespace
}  // namespace internal::yaml

namespace yaml = internal::yaml;

Strategy Strategy::Load(const std::string& path, const Registry& registry) {
  try {
    return Parse(internal::ReadFile(path, internal::kMaxStrategyBytes), registry, path);
  } catch (const internal::Error& error) {
    Strategy refused;
    refused.error_ = error.what();
    return refused;
  }
}

Strategy Strategy::Parse(std::string_view text, const Registry& registry,
                         const std::string& origin) {
  Strategy strategy;
  strategy.origin_ = origin;
  try {
    if (text.size() > internal::kMaxStrategyBytes)
      throw internal::Error(origin + " is over the limit of 1 MiB");
    const yaml::Fields file = yaml::Value::Parse(text, origin).WithKeys({"models", "pipelines"});
    yaml::PlanReader reader(registry.catalog_, file.Get("models"));
    for (const auto& [name, node] : file.Get("pipelines").Entries()) {
      const yaml::Fields pipeline = node.WithKeys({"description", "steps"});
      const yaml::Value* const about = pipeline.Find("description");
      strategy.entries_.push_back({name.Text(), about && !about->IsEmpty() ? about->Text() : ""});
      strategy.plans_.push_back(reader.Read(pipeline.Get("steps")));
    }
    if (strategy.plans_.empty()) file.Get("pipelines").Refuse("there are no pipelines");
  } catch (const internal::Error& error) {
    strategy = Strategy();
    strategy.error_ = error.what();
  }
  return strategy;
}

internal::SharedPlan Strategy::Find(std::string_view name,
                                    const internal::StateKind& result) const {
  if (!*this) internal::ReportMisuse(error_);
  const auto names = yaml::NamesOf(entries_, &Entry::name);
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end())
    internal::ReportMisuse(origin_ + ": " + yaml::DescribeUnknown(name, names, "pipeline"));
  const internal::SharedPlan& plan = plans_[static_cast<size_t>(found - names.begin())];
  if (&plan->result() != &result) {
    internal::ReportMisuse(internal::Format(
        "{}: the pipeline {} makes a {}, and a {} is wanted; check the `printer` of its last step",
        origin_, yaml::Quote(name), plan->result().name, result.name));
  }
  return plan;
}

}  // namespace confute
