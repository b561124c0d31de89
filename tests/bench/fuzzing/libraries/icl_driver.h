// Steps on Boost's interval containers as plain data, and what is done with them.
#pragma once

#include <cstddef>
#include <vector>

namespace icl_driver {

enum class Action {
  kAdd,
  kSubtract,
  kInsert,
  kErase,
  kIntersect,
  kFlip,
  kQuery,
  kSwap,
  kAddOther,
  kSubtractOther,
  kIntersectOther,
  kCompare
};
inline constexpr int kLastAction = static_cast<int>(Action::kCompare);

inline constexpr int kMaxPoint = 1000;
inline constexpr int kMaxAmount = 3;

struct Step {
  int action;  // 0..kLastAction
  int lower;   // 0..kMaxPoint
  int upper;   // lower..kMaxPoint
  int bounds;  // 0..3: a bit for each end that is closed.
  int amount;  // -kMaxAmount..kMaxAmount: what a map holds for the interval.
};
inline constexpr size_t kMaxSteps = 64;

// Runs the steps on a pair of sets, a pair of maps that join, and a pair of maps that split.
void Drive(const std::vector<Step>& steps);

}  // namespace icl_driver
