#include "engine/report/progress.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine/support/files.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr Duration kLogInterval = std::chrono::seconds(2);
constexpr std::string_view kEraseLine = "\r\x1b[K";

bool CanRedrawLines() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) == 1 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

// A line that wrapped could not be erased.
size_t TerminalWidth() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col : SIZE_MAX;
}

std::string Erasure(int lines) {
  std::string text(kEraseLine);
  for (int i = 1; i < lines; ++i) text += Format("\x1b[A{}", kEraseLine);
  return text;
}

}  // namespace

Progress::Progress() : is_terminal_(CanRedrawLines()) {}

void Progress::Show(std::string_view status, bool is_new_stage) {
  if (is_terminal_) {
    std::string text = Erasure(std::exchange(lines_shown_, 0));
    const std::string lines = Format("confute: {}", status);
    const size_t width = TerminalWidth();
    for (size_t at = 0, end = 0; at < lines.size(); at = end + 1, ++lines_shown_) {
      end = std::min(lines.find('\n', at), lines.size());
      text += (at == 0 ? "" : "\n") + lines.substr(at, std::min(end - at, width - 1));
    }
    WriteAll(STDERR_FILENO, text);
  } else if (is_new_stage || Clock::now() - last_shown_ >= kLogInterval) {
    WriteAll(STDERR_FILENO, Format("confute: {}\n", status));
    last_shown_ = Clock::now();
  }
}

void Progress::Print(std::string_view lines) {
  Clear();
  WriteAll(STDERR_FILENO, lines);
}

void Progress::Clear() {
  if (lines_shown_ > 0) WriteAll(STDERR_FILENO, Erasure(std::exchange(lines_shown_, 0)));
}

}  // namespace confute::internal
