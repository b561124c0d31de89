#include "engine/coverage/case_survey.h"

#include <map>
#include <set>
#include <utility>

#include "absl/functional/function_ref.h"
#include "engine/choice/recipe_layout.h"
#include "engine/mutate/donors.h"
#include "engine/process/interrupt.h"
#include "engine/run/random_cases.h"

namespace confute::internal {
namespace {

constexpr size_t kRandomCasesToSurvey = 1000;
constexpr Duration kSurveyTime = std::chrono::seconds(3);
constexpr size_t kMaxSurveyedNodes = 2'000'000;
constexpr size_t kLeastCasesForObstacle = 50;
// With this many draws for each alternative, one that is not weighted is all but sure to come up.
constexpr size_t kDrawsPerAlternative = 20;
constexpr size_t kMaxUnusedAlternatives = 10;
constexpr NodeId kMaxNodesForAlternatives = 1000;

std::vector<SurveyedCase> Survey(size_t count,
                                 absl::FunctionRef<Outcome(size_t, const RunOptions&)> run) {
  const Clock::time_point deadline = Clock::now() + kSurveyTime;
  std::vector<SurveyedCase> cases;
  for (size_t i = 0, nodes = 0;
       i < count && nodes < kMaxSurveyedNodes && Clock::now() < deadline && !IsInterrupted(); ++i) {
    Outcome outcome = run(i, {.time_limit = kSurveyTime, .describe = true});
    // A case that is only slower than this limit is no failure.
    if (outcome.verdict == Verdict::kSkipped || (outcome.failed() && IsSlowToFail(outcome.failure)))
      continue;
    nodes += outcome.recorded.nodes.size() + outcome.recorded.text.size() / sizeof(Node);
    SurveyedCase surveyed = {outcome.verdict, outcome.failure.message, PrintedCase(),
                             std::move(outcome.labels), outcome.time};
    if (outcome.verdict == Verdict::kRejected) surveyed.reason = outcome.reject_reason;
    surveyed.printed = ToPrintedCase(std::move(outcome));
    cases.push_back(std::move(surveyed));
  }
  return cases;
}

std::vector<GeneratorObstacles::UnusedAlternative> FindUnusedAlternatives(
    const std::vector<const SurveyedCase*>& accepted) {
  struct Use {
    const SurveyedCase* example;
    NodeId node;
    size_t draws = 0;
    std::set<uint64_t> values = {};
  };
  std::map<uint64_t, size_t> indices;
  std::vector<Use> uses;
  for (const SurveyedCase* each : accepted) {
    const Tree& tree = each->printed.tree;
    for (NodeId id = 0; id < std::min(tree.size(), kMaxNodesForAlternatives); ++id) {
      // Those with no site or type are a generator's own business, such as how a character is
      // drawn.
      const Node& node = tree[id];
      if (node.kind != Kind::kAlternative || node.Has(kUnstored) ||
          (node.site == 0 && !node.IsListed()))
        continue;
      const auto [index, is_new] =
          indices.try_emplace(Combine(RoleOf(tree.view(), id), node.hi), uses.size());
      Use& use = is_new ? uses.emplace_back(Use{each, id}) : uses[index->second];
      ++use.draws;
      use.values.insert(node.value);
    }
  }
  std::vector<GeneratorObstacles::UnusedAlternative> unused;
  for (const Use& use : uses) {
    const Node& node = use.example->printed.tree[use.node];
    if (IsForm(node) || use.draws < std::max<uint64_t>(kLeastCasesForObstacle,
                                                       kDrawsPerAlternative * (node.hi + 1)))
      continue;
    for (uint64_t value = 0; value <= node.hi && unused.size() < kMaxUnusedAlternatives; ++value) {
      if (!use.values.contains(value))
        unused.push_back({{use.example->printed, use.node}, value, use.draws});
    }
  }
  return unused;
}

}  // namespace

std::vector<SurveyedCase> SurveyInputs(Runner& runner, const std::vector<std::string>& inputs) {
  return Survey(inputs.size(),
                [&](size_t i, const RunOptions& run) { return runner.RunInput(inputs[i], run); });
}

std::vector<SurveyedCase> SurveyRandomCases(Runner& runner, uint64_t seed) {
  Random random(seed);
  return Survey(kRandomCasesToSurvey, [&](size_t i, const RunOptions& run) {
    return RunRandomCase(runner, random.Next(), i, run);
  });
}

GeneratorObstacles FindObstacles(const std::vector<SurveyedCase>& random,
                                 const std::vector<SurveyedCase>& corpus) {
  GeneratorObstacles obstacles;
  std::map<std::string, size_t> reasons;
  for (const SurveyedCase& each : random) {
    if (each.verdict == Verdict::kRejected) ++reasons[each.reason];
  }
  for (const auto& [reason, count] : reasons) {
    if (2 * count > random.size() && random.size() >= kLeastCasesForObstacle)
      obstacles.rejections.push_back({reason, count, random.size()});
  }
  std::vector<const SurveyedCase*> accepted;
  for (const std::vector<SurveyedCase>* cases : {&random, &corpus}) {
    for (const SurveyedCase& each : *cases) {
      if (each.verdict != Verdict::kRejected) accepted.push_back(&each);
    }
  }
  obstacles.alternatives = FindUnusedAlternatives(accepted);
  return obstacles;
}

}  // namespace confute::internal
