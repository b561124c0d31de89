// What a property can tell the fuzzer, beyond the code that it reaches.
#pragma once

#include <string_view>

namespace confute::internal {

void NoteLabel(std::string_view label);
void NoteScore(double score);

}  // namespace confute::internal
