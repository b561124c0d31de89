// A feature teaches the engine about one family of cases, such as state machines. It is a folder
// beside this file, and one line of entry/feature_list.cc.
//
// The core never names a feature. Each of its folders declares a function that gives it the one
// table that it needs, and feature.cc defines them all.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "engine/choice/node_rule.h"
#include "engine/explain/byte_map.h"
#include "engine/explain/sentence_pattern.h"
#include "engine/mutate/mutation.h"
#include "engine/run/runner.h"
#include "engine/shrink/pass.h"

namespace confute::internal {

struct Feature {
  // Whether its passes, mutations and wrapper are used for this property. Most features always
  // apply, and their passes and mutations look for their own nodes.
  bool (*applies)(const Property& property) = [](const Property& /*property*/) { return true; };
  std::span<const NodeRule> node_rules = {};
  std::span<const Pass> passes = {};
  std::span<const Mutation> mutations = {};
  std::span<const CrossOverMutation> cross_overs = {};
  std::unique_ptr<Learner> (*make_learner)() = nullptr;
  std::optional<ByteMap> (*map_bytes)(Experiments& experiments, NodeId string) = nullptr;
  std::optional<SentencePattern> (*find_pattern)(Experiments& experiments,
                                                 NodeId sentence) = nullptr;
  std::unique_ptr<Runner> (*wrap_runner)(std::unique_ptr<Runner> runner) = nullptr;
};

std::span<const Feature* const> AllFeatures();

}  // namespace confute::internal
