// Lays out what several threads did, a column for each and a line for each event.
#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace confute::internal {

struct ColumnEntry {
  size_t column = 0;
  std::string text;
};

// Each line starts with four spaces. An entry wider than its column pushes aside the bars after it.
std::string FormatColumns(std::span<const std::string> titles,
                          std::span<const ColumnEntry> entries);

}  // namespace confute::internal
