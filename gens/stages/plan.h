// A pipeline with its types erased.
#pragma once

#include <confute/stages.h>

#include <any>
#include <string>
#include <vector>

#include "gens/stages/script_node.h"

namespace confute::internal {

struct Stage {
  std::string name;
  StageModel model;
  SharedScript script;
  StageOptions options;
  std::vector<Conversion> conversions{};

  const StateKind& result() const {
    return conversions.empty() ? *model.state : *conversions.back().to;
  }
  void Convert(std::any& state) const;
};

struct Plan {
  const StateKind* initial_kind;
  std::any initial;
  std::vector<Stage> stages{};

  const StateKind& result() const {
    return stages.empty() ? *initial_kind : stages.back().result();
  }
};

// Says why the stage cannot come next, or nothing.
std::string CheckStage(const Plan& plan, const Stage& stage);

}  // namespace confute::internal
