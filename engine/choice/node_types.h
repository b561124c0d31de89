// Recognizes the parts of a state machine's program, and of a recipe.
#pragma once

#include <confute/internal/node_types.h>

#include "engine/choice/node.h"

namespace confute::internal {

inline bool IsSteps(const Node& node) {
  return node.tag.type == kStepsType && node.kind == Kind::kList;
}
// The prefix and the suffix have names.
inline bool IsThread(const Node& node) { return IsSteps(node) && node.tag.label == 0; }
inline bool IsCommand(const Node& node) {
  return node.tag.type == kCommandType && node.kind == Kind::kAlternative;
}
inline bool IsSwitches(const Node& node) {
  return node.tag.type == kSwitchesType && node.kind == Kind::kList;
}
inline bool IsPoint(const Node& node) {
  return node.tag.type == kPointType && node.kind == Kind::kInteger;
}

inline bool IsStage(const Node& node) {
  return node.tag.type == kStageType && node.kind == Kind::kGroup;
}

inline bool IsForm(const Node& node) {
  return node.site == kFormSite && node.kind == Kind::kAlternative;
}
inline bool IsRecipeSize(const Node& node) {
  return node.tag.type == kRecipeSizeType && node.kind == Kind::kInteger;
}
inline bool IsRecipeBits(const Node& node) {
  return node.tag.type == kRecipeBitsType && node.kind == Kind::kInteger;
}
inline bool IsRecipeGaps(const Node& node) {
  return node.tag.type == kRecipeGapsType && node.kind == Kind::kList;
}
inline bool IsSize(const Node& node) {
  return node.tag.type == kSizeType && node.kind == Kind::kInteger;
}
inline bool IsGrid(const Node& node) {
  return node.tag.type == kGridType && node.kind == Kind::kGroup;
}
inline bool IsGraph(const Node& node) {
  return node.tag.type == kGraphType && node.kind == Kind::kGroup;
}

// What a recipe adds to the length of its case: more than the same elements would as a list.
constexpr uint64_t ExpandedLength(uint64_t elements) { return elements * 1024; }

}  // namespace confute::internal
