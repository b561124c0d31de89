// The problems of the shrinking challenge (github.com/jlink/shrinking-challenge).
#pragma once

#include <string_view>

namespace confute::testing {

struct Problem {
  std::string_view property;
  std::string_view minimum;  // Its values, separated by "; ".
};

inline constexpr Problem kChallenge[] = {
    {"Reverse", "{0, 1}"},
    {"Distinct", "{0, 1, -1}"},
    {"LargeUnion", "{{0, 1, -1, 2, -2}}"},
    {"NestedLists", "{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}}"},
    {"LengthList", "{900}"},
    {"Bound5", "{}; {}; {}; {-1}; {-32768}"},
    {"Calculator", "(0 / (0 + 0))"},
    {"Coupling", "{1, 0}"},
    {"Deletion", "{0, 0}; 0"},
    {"DiffZero", "10; 10"},
    {"DiffSmall", "10; 6"},
    {"DiffOne", "10; 9"},
    {"BinHeap", "(0, nil, (0, (0, nil, nil), (1, nil, nil)))"},
};

}  // namespace confute::testing
