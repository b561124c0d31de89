// Shortens text for people. A cut never falls inside an escape or a UTF-8 character.
#pragma once

#include <string>
#include <string_view>

#include "engine/support/limits.h"

namespace confute::internal {

// Cuts the middle out of text that is too long to read, and gives its size in bytes.
std::string Abridged(std::string_view text);

// The same for a printed value. Its strings and containers each keep their ends, and give their
// sizes in bytes or elements. `limit` is at least 100.
std::string AbridgedValue(std::string_view text, size_t limit = kMaxPrintedBytes);

// The start of the first line. If a string or a long container is cut, its size follows.
std::string StartOfLine(std::string_view text, size_t limit, std::string_view ellipsis);

// Rewrites every numeric escape in a printed value as \xHH. Only reports use this, because the
// printer's own mix of \0, octal and hex is part of the format of exported cases.
std::string WithHexEscapes(std::string_view text);

}  // namespace confute::internal
