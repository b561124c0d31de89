// Pairs the draws that a harness makes now with those that an earlier version made.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/corpus/labelled_case.h"
#include "engine/corpus/text_case.h"

namespace confute::internal {

// What alignment needs to know about a draw.
struct DrawOutline {
  enum class Shape : uint8_t { kWhole, kReal, kString, kListed, kOption, kGroup, kList };

  std::string_view label;
  Shape shape;
  std::string range;
};

DrawOutline::Shape ShapeOf(const Entry& entry);
DrawOutline::Shape ShapeOf(const LabelledCase& drawn, NodeId id);

inline constexpr size_t kUnpaired = SIZE_MAX;

// Returns, for each of `now`, its index in `before` or kUnpaired. Draws with the same label are
// paired in order. Unlabelled draws, and call sites, whose labels change with their line numbers,
// are aligned as by a diff.
std::vector<size_t> AlignDraws(std::span<const DrawOutline> now,
                               std::span<const DrawOutline> before);

}  // namespace confute::internal
