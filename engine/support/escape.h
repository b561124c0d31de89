// Keeps users' text as text, wherever it is written.
#pragma once

#include <string>
#include <string_view>

namespace confute::internal {

// Escapes control characters other than line feeds and tabs.
std::string ForTerminal(std::string_view text);

// One word of a shell command.
std::string ForShell(std::string_view word);

}  // namespace confute::internal
