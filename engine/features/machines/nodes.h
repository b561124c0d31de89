// Recognizes the parts of a state machine's program.
#pragma once

#include <confute/internal/program_layout.h>

#include "engine/choice/node.h"

namespace confute::internal {

inline bool IsSteps(const Node& node) {
  return node.tag.type == kStepsType && node.kind == Kind::kList;
}
// Only a thread's list has no label; the prefix and the suffix have one.
inline bool IsThread(const Node& node) { return IsSteps(node) && node.tag.label == 0; }
inline bool IsSequentialSteps(const Node& node) { return IsSteps(node) && !IsThread(node); }
inline bool IsCommand(const Node& node) {
  return node.tag.type == kCommandType && node.kind == Kind::kAlternative;
}
inline bool IsSwitches(const Node& node) {
  return node.tag.type == kSwitchesType && node.kind == Kind::kList;
}
inline bool IsPoint(const Node& node) {
  return node.tag.type == kPointType && node.kind == Kind::kInteger;
}

}  // namespace confute::internal
