// Stands in for a validator while a given input file is shrunk. Solutions seldom check their input,
// so two of them may differ only because both misread one that is malformed.
#pragma once

#include <string_view>

namespace confute::internal {

// Whether `smaller` keeps what `original` shows of its format: the numbers that count words or
// lines, the widths of the other lines, and the kinds of words. It cannot know the bounds of the
// values.
bool KeepsShape(std::string_view original, std::string_view smaller);

}  // namespace confute::internal
