// Escapes text so that a terminal or a shell does not interpret it.
#pragma once

#include <string>
#include <string_view>

namespace confute::internal {

// Escapes control characters other than line feeds and tabs.
std::string ForTerminal(std::string_view text);

// Quotes the text, if needed, as one word of a shell command.
std::string ForShell(std::string_view word);

}  // namespace confute::internal
