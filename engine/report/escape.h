// Keeps users' text as text, wherever it is written.
#pragma once

#include <string>
#include <string_view>

namespace confute::internal {

// Escapes control characters other than line feeds and tabs.
std::string ForTerminal(std::string_view text);

// Escapes what ClusterFuzz would take for part of a crash report, within the string literals of a
// fuzzer's log. They still read as the same C++ values.
std::string ForFuzzerLog(std::string_view text);

// One word of a shell command.
std::string ForShell(std::string_view word);

// Cuts the middle out of text that is too long to read.
std::string Abridged(std::string_view text);

}  // namespace confute::internal
