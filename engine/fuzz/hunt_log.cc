#include "engine/fuzz/hunt_log.h"

#include <charconv>

#include "absl/algorithm/container.h"
#include "engine/support/files.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxLogLine = 8192;

void ReadNumberAfter(std::string_view name, std::string_view line, std::atomic<uint64_t>& out) {
  const size_t at = line.find(name);
  uint64_t number = 0;
  if (at != std::string_view::npos &&
      std::from_chars(line.data() + at + name.size(), line.data() + line.size(), number).ec ==
          std::errc())
    out = number;
}

}  // namespace

void HuntLog::Read(std::string_view chunk) {
  std::string echoed;
  while (!chunk.empty()) {
    const size_t size = std::min(chunk.find('\n'), chunk.size() - 1) + 1;
    line_ += chunk.substr(0, size);
    chunk.remove_prefix(size);
    if (!line_.ends_with('\n') && line_.size() < kMaxLogLine) break;
    // The code under test may have left its own line unfinished.
    const size_t own = line_.find(SavedFailures::kAnnouncement);
    if (own != std::string::npos) line_.erase(0, own);
    if (ReadLine(std::string_view(line_).substr(0, line_.find('\n')))) echoed += line_;
    line_.clear();
  }
  if (!echoed.empty()) print_(echoed);
}

void HuntLog::EndRound() {
  if (!line_.empty()) Read("\n");
  echo_ = Echo::kOwnLines;
}

// Such a line is "#12\tNEW    cov: 3 ft: 4 corp: 2/9b ...".
bool HuntLog::ReadProgress(std::string_view line) {
  const size_t tab = line.find('\t');
  if (!line.starts_with('#') || tab == std::string_view::npos ||
      line.find(" exec/s: ") == std::string_view::npos)
    return false;
  const std::string_view event = line.substr(tab + 1);
  // While it loads the corpus, it counts only a part of that.
  if (!event.starts_with("pulse")) {
    ReadNumberAfter(" cov: ", line, last_input_.edges);
    ReadNumberAfter(" corp: ", line, last_input_.corpus);
  }
  return !event.starts_with("INITED") && !event.starts_with("DONE");
}

bool HuntLog::ReadLine(std::string_view line) {
  constexpr std::string_view kWritten = "'; Test unit written to ";
  constexpr std::string_view kRunning = "Running: ";
  // ASan draws this rule before it lets us end its report.
  const bool is_rule = line.size() > 60 && line.find_first_not_of('=') == std::string_view::npos;
  if (ReadProgress(line) || is_rule) return echo_ == Echo::kAll;
  if (line.starts_with(kRunning)) running_ = line.substr(kRunning.size());
  if (line.starts_with("Executed ")) running_.clear();
  const size_t at = line.find(kWritten);
  if (at != std::string_view::npos) {
    const std::string path(line.substr(at + kWritten.size()));
    const bool is_known = absl::c_linear_search(artifacts_, path);
    if (!is_known && BaseName(path).find("slow-unit-") == std::string_view::npos)
      artifacts_.push_back(path);
  }
  if (echo_ == Echo::kOwnLines) return line.starts_with("confute: ") || line.starts_with("ERROR: ");
  // libFuzzer reports a failed check as a deadly signal. That long text is left out, so that
  // Confute's report stands out.
  is_muted_ |= line.find("== ERROR: libFuzzer: deadly signal") != std::string_view::npos &&
               last_input_.has_failed && last_input_.failure.kind == FailureKind::kCheck;
  return !is_muted_ || at != std::string_view::npos || line.starts_with("stat::");
}

}  // namespace confute::internal
