#include "engine/run/trace_log.h"

#include <span>

#include "engine/support/abridge.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr size_t kHalfOfTrace = kMaxTraceLines / 2;

constinit TraceLog* trace_log = nullptr;

}  // namespace

size_t TraceLog::SlotOf(size_t index) {
  return index < kHalfOfTrace ? index : kHalfOfTrace + index % kHalfOfTrace;
}

void TraceLog::Add(size_t thread, std::string_view text, bool wants_location) {
  Record& record = records_[SlotOf(count_)];
  record.thread = thread;
  record.text = text;
  record.stack.size = 0;
  if (wants_location) record.stack.Capture();
  ++count_;
}

void TraceLog::Extend(std::string_view text) {
  if (count_ > 0) records_[SlotOf(count_ - 1)].text += text;
}

std::vector<TraceLine> TraceLog::Read() const {
  std::vector<TraceLine> lines;
  for (size_t index = 0; index < count_; ++index) {
    if (index == kHalfOfTrace && count_ > kMaxTraceLines) {
      lines.push_back({kMainThread, Format("// {} more", count_ - kMaxTraceLines), ""});
      index = count_ - kHalfOfTrace;
    }
    const Record& record = records_[SlotOf(index)];
    const std::vector<Frame> frames = UserFrames(record.stack);
    lines.push_back({record.thread, WithHexEscapes(record.text.view()),
                     frames.empty() ? "" : frames.front().Location()});
  }
  return lines;
}

void TraceLog::Attach(std::string_view extension, std::string_view text) {
  size_t index = 0;
  while (index < file_count_ && files_[index].extension.view() != extension) ++index;
  if (index == kMaxAttachments) return;
  File& file = files_[index];
  if (index == file_count_) {
    file.extension = extension;
    file.text = "";
    ++file_count_;
  }
  if (file.text.view().size() + text.size() <= kMaxAttachmentBytes) file.text += text;
}

std::vector<Attachment> TraceLog::ReadAttachments() const {
  std::vector<Attachment> attachments;
  for (const File& file : std::span(files_, file_count_))
    attachments.push_back({std::string(file.extension.view()), std::string(file.text.view())});
  return attachments;
}

void SetTraceLog(TraceLog* log) {
  trace_log = log;
  if (log != nullptr) log->Clear();
}

bool IsTracing() { return trace_log != nullptr; }

void Trace(size_t thread, std::string_view text) {
  if (IsTracing()) trace_log->Add(thread, text, /*wants_location=*/false);
}

void TraceHere(size_t thread, std::string_view text) {
  if (IsTracing()) trace_log->Add(thread, text, /*wants_location=*/true);
}

void ExtendTrace(std::string_view text) {
  if (IsTracing()) trace_log->Extend(text);
}

void Attach(std::string_view extension, std::string_view text) {
  if (IsTracing()) trace_log->Attach(extension, text);
}

size_t TraceLength() { return IsTracing() ? trace_log->size() : 0; }

void ClearTrace() { SetTraceLog(trace_log); }

}  // namespace confute::internal
