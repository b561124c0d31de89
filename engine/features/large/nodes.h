// Recognizes the nodes of grids and graphs.
#pragma once

#include <confute/internal/large_layout.h>

#include "engine/choice/recipe_layout.h"

namespace confute::internal {

inline bool IsGrid(const Node& node) {
  return node.tag.type == kGridType && node.kind == Kind::kGroup;
}
inline bool IsGraph(const Node& node) {
  return node.tag.type == kGraphType && node.kind == Kind::kGroup;
}

}  // namespace confute::internal
