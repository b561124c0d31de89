// An axis is a number that gives the size of several collections, or of a grid's rows or columns.
// A position on it can be deleted only from all of them at once.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/choice/tree.h"

namespace confute::internal {

struct Axis {
  // A plain collection counts as a grid of one column.
  struct Member {
    NodeId items;  // A list, or a recipe's size.
    uint64_t columns = 1;
    bool has_rows_on_axis = true;
    bool has_columns_on_axis = false;
  };

  NodeId counter;
  NodeId end;  // Of the draws that can depend on the counter.
  uint64_t size;
  std::vector<Member> members = {};
};

std::optional<Axis> FindAxis(const Tree& tree, NodeId counter);

// Whether a list or a recipe's size has only one size to choose from.
bool HasFixedSize(const Node& node);

bool LiesOnAnAxis(const Tree& tree, NodeId recipe);

}  // namespace confute::internal
