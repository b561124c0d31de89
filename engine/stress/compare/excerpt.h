// Shows inputs and outputs of any size in a few lines.
#pragma once

#include <string>
#include <string_view>

namespace confute::internal {

inline constexpr size_t kLongestLineShown = 160;

// Leaves out the middle of a long line.
std::string ShortenLine(std::string_view line);

// Returns the title and the indented text. Long texts and long lines lose their middles.
std::string Excerpt(std::string_view title, std::string_view text);

}  // namespace confute::internal
