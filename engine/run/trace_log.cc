#include "engine/run/trace_log.h"

#include <set>
#include <span>

#include "engine/support/abridge.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr size_t kHalfOfTrace = kMaxTraceLines / 2;

constinit TraceLog* trace_log = nullptr;

// Past the limit the second half is a ring buffer, since the last lines matter most.
size_t SlotOfLine(size_t index) {
  return index < kHalfOfTrace ? index : kHalfOfTrace + index % kHalfOfTrace;
}

void AddTraceLine(size_t thread, std::string_view text, bool wants_location) {
  if (!IsTracing()) return;
  TraceLog::Record& record = trace_log->records[SlotOfLine(trace_log->line_count)];
  record.thread = thread;
  record.text = text;
  record.stack.size = 0;
  if (wants_location) record.stack.Capture();
  ++trace_log->line_count;
}

}  // namespace

std::vector<TraceLine> TraceLog::Read() const {
  std::vector<TraceLine> lines;
  for (size_t index = 0; index < line_count; ++index) {
    if (index == kHalfOfTrace && line_count > kMaxTraceLines) {
      lines.push_back({kMainThread, Format("// {} more", line_count - kMaxTraceLines), ""});
      index = line_count - kHalfOfTrace;
    }
    const Record& record = records[SlotOfLine(index)];
    const std::vector<Frame> frames = UserFrames(record.stack);
    lines.push_back({record.thread, WithHexEscapes(record.text.view()),
                     frames.empty() ? "" : frames.front().Location()});
  }
  return lines;
}

std::vector<Attachment> TraceLog::ReadAttachments() const {
  std::vector<Attachment> attachments;
  for (const File& file : std::span(files, file_count))
    attachments.push_back({std::string(file.extension.view()), std::string(file.text.view())});
  return attachments;
}

std::optional<Attachment> TraceLog::ReadDocument() const {
  if (!has_document) return std::nullopt;
  return {{std::string(document_extension.view()), std::string(document.view())}};
}

std::vector<std::string> TraceLog::ReadLabels() const {
  std::set<std::string> distinct;
  std::string_view rest = labels.view();
  for (size_t end = 0; (end = rest.find('\0')) != std::string_view::npos;
       rest.remove_prefix(end + 1))
    distinct.emplace(rest.substr(0, end));
  return {distinct.begin(), distinct.end()};
}

void TraceLabel(std::string_view label) {
  static constexpr char kEndOfLabel = '\0';
  if (IsTracing())
    (trace_log->labels += label.substr(0, label.find('\0'))) += std::string_view(&kEndOfLabel, 1);
}

void SetTraceLog(TraceLog* log) {
  trace_log = log;
  ClearTrace();
  if (log == nullptr) return;
  log->has_document = false;
  log->labels = "";
}

bool IsTracing() { return trace_log != nullptr; }

void Trace(size_t thread, std::string_view text) { AddTraceLine(thread, text, false); }
void TraceHere(size_t thread, std::string_view text) { AddTraceLine(thread, text, true); }

void ExtendTrace(std::string_view text) {
  if (TraceLength() > 0) trace_log->records[SlotOfLine(TraceLength() - 1)].text += text;
}

void Attach(std::string_view extension, std::string_view text) {
  if (!IsTracing()) return;
  TraceLog& log = *trace_log;
  size_t index = 0;
  while (index < log.file_count && log.files[index].extension.view() != extension) ++index;
  if (index == kMaxAttachments) return;
  TraceLog::File& file = log.files[index];
  if (index == log.file_count) {
    file.extension = extension;
    file.text = "";
    ++log.file_count;
  }
  if (file.text.view().size() + text.size() <= kMaxAttachmentBytes) file.text += text;
}

void AttachDocument(std::string_view extension, std::string_view bytes) {
  if (!IsTracing() || bytes.size() > kMaxInputBytes) return;
  trace_log->document_extension = extension;
  trace_log->document = bytes;
  trace_log->has_document = true;
}

size_t TraceLength() { return IsTracing() ? trace_log->line_count : 0; }

void ClearTrace() {
  if (IsTracing()) trace_log->line_count = trace_log->file_count = 0;
}

}  // namespace confute::internal
