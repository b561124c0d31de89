#include "engine/features/feature.h"

#include <utility>
#include <vector>

namespace confute::internal {
namespace {

template <class Row>
std::vector<Row> JoinTables(const Property& property, std::span<const Row> Feature::*table) {
  std::vector<Row> rows;
  for (const Feature* feature : AllFeatures()) {
    if (feature->applies(property))
      rows.insert(rows.end(), (feature->*table).begin(), (feature->*table).end());
  }
  return rows;
}

}  // namespace

const NodeRule* FindNodeRule(const Node& node) {
  for (const Feature* feature : AllFeatures()) {
    for (const NodeRule& rule : feature->node_rules) {
      if (rule.type == node.tag.type && rule.kind == node.kind) return &rule;
    }
  }
  return nullptr;
}

std::vector<Pass> PassesOfFeatures(const Property& property) {
  return JoinTables(property, &Feature::passes);
}

std::vector<Mutation> MutationsOfFeatures(const Property& property) {
  return JoinTables(property, &Feature::mutations);
}

std::vector<CrossOverMutation> CrossOversOfFeatures(const Property& property) {
  return JoinTables(property, &Feature::cross_overs);
}

std::vector<std::unique_ptr<Learner>> LearnersOfFeatures(const Property& property) {
  std::vector<std::unique_ptr<Learner>> learners;
  for (const Feature* feature : AllFeatures()) {
    if (feature->make_learner != nullptr && feature->applies(property))
      learners.push_back(feature->make_learner());
  }
  return learners;
}

std::optional<ByteMap> ByteMapOfFeatures(Experiments& experiments, NodeId string) {
  for (const Feature* feature : AllFeatures()) {
    if (feature->map_bytes != nullptr) return feature->map_bytes(experiments, string);
  }
  return std::nullopt;
}

std::optional<SentencePattern> PatternOfFeatures(Experiments& experiments, NodeId sentence) {
  for (const Feature* feature : AllFeatures()) {
    if (feature->find_pattern != nullptr) return feature->find_pattern(experiments, sentence);
  }
  return std::nullopt;
}

std::unique_ptr<Runner> WrapForFeatures(std::unique_ptr<Runner> runner) {
  for (const Feature* feature : AllFeatures()) {
    if (feature->wrap_runner != nullptr && feature->applies(runner->property()))
      runner = feature->wrap_runner(std::move(runner));
  }
  return runner;
}

}  // namespace confute::internal
