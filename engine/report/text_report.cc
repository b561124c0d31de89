#include "engine/report/text_report.h"

#include <algorithm>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/corpus/exporter.h"
#include "engine/report/byte_map_report.h"
#include "engine/report/failure_details.h"
#include "engine/support/abridge.h"
#include "engine/support/columns.h"
#include "engine/support/escape.h"
#include "engine/support/format.h"
#include "engine/support/literals.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxValuesShown = 200;
constexpr size_t kMaxPartsShown = 20;
constexpr size_t kMaxFramesShown = 8;
constexpr size_t kLeastBytesMapped = 6;
constexpr size_t kMaxDraftBytes = 8000;
// Every choice takes some of the text, so there is no need to write out a case with more.
constexpr size_t kMaxDraftNodes = 4 * kMaxDraftBytes;

bool IsOnMainThread(const TraceLine& line) { return line.thread == kMainThread; }

std::string TextOf(const TraceLine& line) {
  return line.location.empty() ? line.text : Format("{} at {}", line.text, line.location);
}

std::string FormatThreads(std::span<const TraceLine> lines) {
  std::vector<std::string> titles;
  for (const TraceLine& line : lines) {
    while (line.thread != kOtherThreads && titles.size() <= line.thread)
      titles.push_back(Format("thread {}", titles.size()));
  }
  const size_t last = titles.size();
  std::vector<ColumnEntry> entries;
  for (const TraceLine& line : lines) {
    if (line.thread == kOtherThreads && titles.size() == last) titles.emplace_back("other threads");
    entries.push_back(
        {std::min(line.thread, last), absl::StrReplaceAll(TextOf(line), {{"\n", " "}})});
  }
  return FormatColumns(titles, entries);
}

// The main thread's lines take the whole width, and the other threads get a column each.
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

std::string NoteText(const NotedValue& value) {
  if (value.is_free) return "or any other generated value";
  if (!value.must_equal.empty()) return "must equal " + value.must_equal;
  if (value.failing_range) {
    return Format("fails for all tried in [{}, {}]", value.failing_range->first,
                  value.failing_range->second);
  }
  if (value.pattern)
    return "fails for all tried of " +
           AbridgedValue(WithHexEscapes(QuoteBytes(value.pattern->text)));
  if (!value.free_tail) return "";
  if (value.free_tail->start == value.size) return "or any longer one that starts the same";
  if (value.free_tail->start == 0) return "only its length matters";
  return Format("anything {}may follow its first {}", value.free_tail->any_size ? "" : "as long ",
                Count(value.free_tail->start, "byte"));
}

// A short word whose bytes all matter is plain enough without a map.
std::string FormatByteMapOf(const NotedValue& value) {
  if (!value.byte_map) return "";
  const ByteMap& map = *value.byte_map;
  if (map.bytes.size() < kLeastBytesMapped && map.spans.size() == 1 && value.checksums_in.empty())
    return "";
  std::string text;
  for (const std::string& line : FormatByteMap(map, value.checksums_in))
    text += Format("        // {}\n", line);
  return text;
}

std::string FormatValue(const NotedValue& value) {
  const std::string comment = NoteText(value);
  std::string text = Format("    {} = {},{}{}\n", value.name, AbridgedValue(value.text),
                            comment.empty() ? "" : "  // ", comment);
  text += FormatByteMapOf(value);
  size_t notes = 0;
  size_t draws = 0;
  size_t left_out = 0;
  for (const NotedValue& part : value.parts) {
    // Hidden draws that may matter have their own limit, since nothing else shows them.
    const bool is_needed = part.is_hidden && part.may_matter;
    if (is_needed ? ++draws > kMaxValuesShown : ++notes > kMaxPartsShown) {
      ++left_out;
      continue;
    }
    const std::string note = NoteText(part);
    const std::string map = FormatByteMapOf(part);
    if (note.empty() && map.empty() && !part.is_hidden) continue;
    text += Format("        // {} {} {}{}{}\n", part.name, part.is_inner ? "is made from" : "=",
                   AbridgedValue(part.text), note.empty() ? "" : ", ", note);
    text += map;
  }
  if (left_out > 0)
    text += Format("        // and {} more notes; --json saves them all\n", left_out);
  return text;
}

Section FrameSection(std::string title, std::span<const Frame> frames) {
  Section section = {std::move(title)};
  for (const Frame& frame : frames) {
    const bool has_both = !frame.file.empty() && !frame.function.empty();
    section.lines.push_back(frame.Location() + (has_both ? " in " + frame.Name() : ""));
  }
  return section;
}

std::string FormatFailedRegression(const Property& property, const Bug& bug) {
  std::string text = Format("The regression at {} {}.\n", bug.failed_regression,
                            bug.misfit.empty() ? "still fails" : "no longer fits: " + bug.misfit);
  if (bug.failure.kind != FailureKind::kMisuse) text += FormatHeadline(property.name, bug.failure);
  if (!bug.printed.values.empty()) text += FormatCall(property.name, NoteValues(bug.printed));
  return text + FormatTrace(bug.trace);
}

std::string FormatDiagnosis(const Property& property, const Bug& bug) {
  std::string text = FormatHeadline(property.name, bug.failure);
  text += FormatCall(property.name, NoteValues(bug.printed, bug.explanation));
  text += FormatCaveats(bug) + "\n" + FormatTrace(bug.trace);
  if (!bug.document_file.empty())
    text += Format("The document is {}\n", ForShell(bug.document_file));
  for (const std::string& file : bug.attachment_files)
    text += Format("See also {}\n", ForShell(file));
  text += FormatAccessAndSeverity(bug.failure);
  if (const std::string source = FormatSource(SourceAround(bug.failure)); !source.empty())
    text += "Source:\n" + source;
  std::vector<Section> sections = StackSections(bug.failure);
  // The headline has that line.
  if (bug.failure.stack.size() == 1 && bug.failure.earlier.empty()) sections.front().lines.clear();
  sections.push_back(SuspectLinesSection(bug.explanation));
  for (const Section& section : sections) text += FormatSection(section, kMaxFramesShown, "...");
  if (!sections.back().lines.empty()) text += Format("    {}\n", FormatRunCounts(bug.explanation));
  return text;
}

std::string FormatSavedFile(const Bug& bug, std::string_view command, bool is_registered) {
  const std::string file = ForShell(bug.file);
  if (command.empty())
    return Format("Saved as {}{}\n", file,
                  is_registered ? ", which the next run tries first." : "");
  if (!bug.failed_regression.empty() || !bug.is_reproducible)
    return Format("Its input is {}\n", file);
  return Format("{} in {}. To run it again:\n    {} {}\n",
                bug.is_by_product ? "Found while shrinking another failure, and shrunk" : "Shrunk",
                Count(bug.calls.last_gain, "call"), command, file);
}

}  // namespace

std::string DraftRegression(const Property& property, const Bug& bug) {
  // A property that no macro defined, such as an adopted harness, has no place to paste it.
  if (property.line == 0) return "";
  if (!bug.is_reproducible || !bug.failed_regression.empty()) return "";
  if (bug.printed.tree.size() > kMaxDraftNodes) return "";
  const std::string text = ExportInline({bug.printed.tree, bug.printed.values});
  if (text.size() > kMaxDraftBytes) return "";
  std::string delimiter;
  for (int i = 1; text.find(Format("){}\"", delimiter)) != text.npos; ++i)
    delimiter = Format("x{}", i);
  return Format("CONFUTE_REGRESSION_CASE({0}, R\"{1}({2}){1}\");", property.name, delimiter, text);
}

std::string FormatCaveats(const Bug& bug) {
  if (!bug.is_reproducible) {
    return "This case failed in this way during the search but not in a fresh process, so it could "
           "not be shrunk.\n"
           "The failure depends on state left by earlier runs, or on chance.\n";
  }
  std::string text;
  if (bug.explanation.together == Together::kAlwaysFails) {
    text += "The values that do not matter also failed when varied together.\n";
  } else if (bug.explanation.together == Together::kSometimesPasses) {
    text += "The values that do not matter failed only when varied one at a time, not together.\n";
  }
  if (bug.shares_line) {
    text +=
        "Another caller fails on the same line. If the function there is at fault, they are one "
        "bug.\n";
  }
  if (!bug.rate.always()) {
    text += Format("This failure is flaky: the case failed in {} of {} runs ({}%).\n",
                   bug.rate.failures, bug.rate.runs, 100 * bug.rate.failures / bug.rate.runs);
  }
  if (!bug.is_finished) {
    text +=
        "Shrinking was stopped early, so this case may not be minimal. --shrink on its file goes "
        "on.\n";
  } else if (!bug.explanation.is_complete) {
    text += "Not every value could be varied in the time allowed.\n";
  }
  return text;
}

std::string FormatHeadline(std::string_view property, const Failure& failure) {
  const size_t end = std::min(failure.message.find('\n'), failure.message.size());
  return ForTerminal(Format("{} failed: {}{}{}{}\n", property, failure.message.substr(0, end),
                            failure.location.empty() ? "" : " at ", failure.location,
                            absl::StrReplaceAll(failure.message.substr(end), {{"\n", "\n    "}})));
}

std::string FormatCall(std::string_view property, std::span<const NotedValue> values) {
  if (values.empty()) return Format("{}()\n", property);
  std::string text = Format("{}(\n", property);
  for (size_t i = 0; i < values.size(); ++i) {
    // The middle is left out, because the last draws are the nearest to the failure.
    if (i == kMaxValuesShown / 2 && values.size() > kMaxValuesShown) {
      text += Format("    // {} more\n", values.size() - kMaxValuesShown);
      i = values.size() - kMaxValuesShown / 2;
    }
    text += FormatValue(values[i]);
  }
  return ForTerminal(text + ")\n");
}

std::string FormatSection(const Section& section, size_t max_lines, std::string_view more) {
  if (section.lines.empty()) return "";
  std::string text = Format("{}:\n", section.title);
  for (size_t i = 0; i < std::min(section.lines.size(), max_lines + 1); ++i)
    text += Format("    {}\n", i < max_lines ? section.lines[i] : more);
  return text;
}

std::vector<Section> StackSections(const Failure& failure) {
  return {FrameSection("Stack", failure.stack), FrameSection("The earlier access", failure.earlier),
          FrameSection("Freed at", failure.freed), FrameSection("Allocated at", failure.allocated)};
}

Section SuspectLinesSection(const Explanation& explanation) {
  return FrameSection("Reached by every failing run and by no passing one",
                      explanation.suspicious_lines);
}

std::string FormatRunCounts(const Explanation& explanation) {
  return Format("(of {} failing and {} passing runs)", explanation.suspicious_runs.failing,
                explanation.suspicious_runs.passing);
}

std::string FormatBug(const Property& property, const Bug& bug, std::string_view command,
                      bool is_registered) {
  std::string text = bug.failed_regression.empty() ? FormatDiagnosis(property, bug)
                                                   : FormatFailedRegression(property, bug);
  if (!bug.file.empty()) text += FormatSavedFile(bug, command, is_registered);
  // A command reports this error itself, with its exit code.
  if (command.empty() && !bug.save_error.empty()) text += Format("confute: {}\n", bug.save_error);
  if (const std::string draft = is_registered ? DraftRegression(property, bug) : ""; !draft.empty())
    text += Format("To keep it as a test, paste this after the property:\n    {}\n", draft);
  return ForTerminal(text);
}

}  // namespace confute::internal
