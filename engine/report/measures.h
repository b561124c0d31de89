// Sums up each value of a case as a number or a short text, whose distribution can be drawn.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/diagnose/bug.h"

namespace confute::internal {

struct Measure {
  std::string name;  // "config.port", or "size of text".
  std::string text;
  std::optional<double> number;
};

// Takes the parameters and their fields. A container or a string is measured by its size.
std::vector<Measure> MeasuresOf(const PrintedCase& printed);

}  // namespace confute::internal
