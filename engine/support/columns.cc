#include "engine/support/columns.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxColumnWidth = 60;

}  // namespace

std::string FormatColumns(std::span<const std::string> titles,
                          std::span<const ColumnEntry> entries) {
  std::vector<size_t> widths;
  for (const std::string& title : titles) widths.push_back(title.size());
  for (const auto& [column, text] : entries) {
    widths[column] = std::max(widths[column], std::min(text.size(), kMaxColumnWidth));
  }
  std::string table;
  const auto add_row = [&](const auto& cell_of) {
    table += "    ";
    for (size_t column = 0; column < widths.size(); ++column) {
      table += Format("{}{:<{}}", column == 0 ? "" : " | ", cell_of(column), widths[column]);
    }
    absl::StripTrailingAsciiWhitespace(&table);
    table += '\n';
  };
  add_row([&](size_t column) { return titles[column]; });
  for (const ColumnEntry& entry : entries) {
    add_row([&](size_t column) { return column == entry.column ? entry.text : ""; });
  }
  return table;
}

}  // namespace confute::internal
