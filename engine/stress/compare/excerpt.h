// Shows inputs and outputs of any size in a few lines.
#pragma once

#include <string>
#include <string_view>

namespace confute::internal {

inline constexpr size_t kLongestLineShown = 160;

// Leaves out the middle of a long line.
std::string ShortenLine(std::string_view line);

// The title, and then the text indented, with the middle of whatever is long left out.
std::string Excerpt(std::string_view title, std::string_view text);

}  // namespace confute::internal
