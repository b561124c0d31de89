// Keeps a given input file well formed while it is shrunk. Solutions seldom check their input, so
// two of them may differ only because both misread one that is malformed.
#pragma once

#include <string_view>

namespace confute::internal {

// Whether `smaller` has the layout that `original` seems to have: the numbers that count words,
// characters or lines still do, and the other lines keep their widths.
bool KeepsLayout(std::string_view original, std::string_view smaller);

// Stands in for a validator, though it cannot know the bounds of the values. Words may be integers,
// or be made of the original's other characters.
bool KeepsKindsOfWords(std::string_view original, std::string_view smaller);

}  // namespace confute::internal
