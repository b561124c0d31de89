#include "engine/report/progress.h"

#include <unistd.h>

#include <cstdlib>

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

}  // namespace

Progress::Progress() : is_terminal_(CanRedrawLines()) {}

void Progress::Show(std::string_view status, bool is_new_stage) {
  if (is_terminal_) {
    WriteAll(STDERR_FILENO, Format("{}confute: {}", kEraseLine, status));
    has_line_ = true;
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
  if (has_line_) WriteAll(STDERR_FILENO, kEraseLine);
  has_line_ = false;
}

}  // namespace confute::internal
