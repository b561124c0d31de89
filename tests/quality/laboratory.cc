#include "tests/quality/laboratory.h"

#include <stdexcept>

#include "engine/choice/recipe_layout.h"
#include "engine/codec/encoder.h"
#include "engine/explain/explainer.h"
#include "engine/report/text_report.h"
#include "engine/run/registry.h"

namespace confute::testing {
namespace {

using namespace internal;  // NOLINT(google-build-using-namespace)

constexpr uint64_t kMaxCasesToFind = 1'000'000;
constexpr int kGrowthSteps = 300;

Property FindProperty(std::string_view name) {
  for (const Property& property : Properties()) {
    if (property.name == name) return property;
  }
  throw std::invalid_argument("no property is named " + std::string(name));
}

Proposal ProposeRandomCase(const Tree& /*bound*/, uint64_t index, Random& random) {
  const auto scale = static_cast<uint32_t>(10 + index % 90);
  return {{}, {.missing = Fill::kRandom, .seed = random.Next(), .style = {.scale = scale}}};
}

FailingCase ToFailingCase(const Outcome& outcome) {
  if (!outcome.failed()) throw std::runtime_error("the property did not fail");
  return {outcome.failure, outcome.recorded, outcome.time};
}

}  // namespace

Laboratory::Laboratory(std::string_view property) : runner_(StartRunner(FindProperty(property))) {}

FailingCase Laboratory::FromInput(std::string_view input) {
  return ToFailingCase(runner_->RunInput(input, {}));
}

FailingCase Laboratory::FindHuge(uint64_t seed) {
  for (Random random(seed);;) {
    const Outcome outcome = runner_->RunCase(
        {}, {}, {.missing = Fill::kRandom, .seed = random.Next(), .style = {.favour_huge = true}});
    if (outcome.failed() && Length(outcome.recorded) >= ExpandedLength(10'000))
      return ToFailingCase(outcome);
  }
}

FailingCase Laboratory::Find(uint64_t seed, Start start) {
  if (start == Start::kHuge) return FindHuge(seed);
  runner_->Start(Search{.propose = ProposeRandomCase, .seed = seed, .max_tries = kMaxCasesToFind},
                 {});
  FailingCase failing = ToFailingCase(runner_->Finish());
  if (start == Start::kRandom) return failing;

  // Applies many random byte edits, and keeps those that fail the same way and are no shorter.
  Random random(seed);
  for (int step = 0; step < kGrowthSteps; ++step) {
    std::string input = Encode(failing.best);
    const size_t at = random.UpTo(input.size());
    std::string junk =
        random.OneIn(2) ? input.substr(random.UpTo(input.size()), random.Below(32)) : "";
    while (!random.OneIn(6)) junk += static_cast<char>(random.Next());
    input.replace(at, random.OneIn(2) ? junk.size() : 0, junk);
    const Outcome outcome = runner_->RunInput(input, {});
    if (outcome.FailedAs(failing.failure) && Length(outcome.recorded) >= Length(failing.best))
      failing = ToFailingCase(outcome);
  }
  return failing;
}

ShrunkFailure Laboratory::Shrink(const FailingCase& failing, const ShrinkOptions& options) {
  Runner* const runners[] = {runner_.get()};
  return ShrinkFailure(runners, SameFailure(failing.failure), failing, {.shrink = options});
}

Outcome Laboratory::Describe(const Case& content) {
  return runner_->RunCase(content, {.describe = true});
}

std::string Laboratory::Print(const Case& content) {
  const Outcome outcome = Describe(content);
  std::string text;
  for (const NotedValue& value : NoteValues({Tree(outcome.recorded), outcome.values})) {
    text += (text.empty() ? "" : "; ") + value.text;
  }
  return text;
}

std::string Laboratory::Minimum(uint64_t seed, Start start) {
  return Print(Shrink(Find(seed, start), {.seed = seed}).best);
}

std::string Laboratory::Explain(const FailingCase& failing, uint64_t seed) {
  const ShrunkFailure shrunk = Shrink(failing, {.seed = seed});
  const Outcome outcome = Describe(shrunk.best);
  const Explanation explanation = internal::Explain(*runner_, SameFailure(shrunk.failure), shrunk,
                                                    outcome.values, {.seed = seed});
  std::string text =
      FormatCall("", NoteValues({Tree(outcome.recorded), outcome.values}, explanation));
  if (explanation.together == Together::kAlwaysFails) text += "together\n";
  if (explanation.together == Together::kSometimesPasses) text += "one at a time\n";
  return text;
}

}  // namespace confute::testing
