#include "engine/report/trace_report.h"

#include <algorithm>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/support/columns.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

bool IsOnMainThread(const TraceLine& line) { return line.thread == kMainThread; }

std::string TextOf(const TraceLine& line) {
  return line.location.empty() ? line.text : Format("{} at {}", line.text, line.location);
}

std::string FormatThreads(std::span<const TraceLine> lines) {
  std::vector<std::string> titles;
  std::vector<ColumnEntry> entries;
  for (const TraceLine& line : lines) {
    while (titles.size() <= line.thread) titles.push_back(Format("thread {}", titles.size()));
    entries.push_back({line.thread, absl::StrReplaceAll(TextOf(line), {{"\n", " "}})});
  }
  return FormatColumns(titles, entries);
}

}  // namespace

std::string FormatTrace(std::span<const TraceLine> trace) {
  if (trace.empty()) return "";
  std::string text = "What happened:\n";
  for (auto line = trace.begin(); line != trace.end();) {
    if (IsOnMainThread(*line)) {
      for (const absl::string_view part : absl::StrSplit(TextOf(*line++), '\n'))
        text += part.empty() ? "\n" : Format("    {}\n", std::string(part));
      continue;
    }
    const auto end = std::find_if(line, trace.end(), IsOnMainThread);
    text += FormatThreads({line, end});
    line = end;
  }
  return text + "\n";
}

}  // namespace confute::internal
