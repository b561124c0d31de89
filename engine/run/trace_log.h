// The trace of one run, kept where it survives a crash.
#pragma once

#include <confute/internal/trace.h>

#include <optional>
#include <string>
#include <vector>

#include "engine/failure/failure.h"
#include "engine/support/limits.h"

namespace confute::internal {

struct TraceLine {
  size_t thread = kMainThread;
  std::string text;
  std::string location;
};

struct Attachment {
  std::string extension;
  std::string text;
};

// The functions of <confute/internal/trace.h> write it.
struct TraceLog {
  struct Record {
    size_t thread;
    FixedText<kMaxPrintedBytes> text;
    RawStack stack;
  };
  struct File {
    FixedText<16> extension;
    FixedText<kMaxAttachmentBytes> text;
  };

  size_t line_count = 0;  // Includes lines that were overwritten.
  Record records[kMaxTraceLines];
  size_t file_count = 0;
  File files[kMaxAttachments];
  FixedText<size_t{1} << 16> labels;  // Each ends with a zero byte.
  bool has_document = false;
  FixedText<16> document_extension;
  FixedText<kMaxInputBytes> document;

  std::vector<TraceLine> Read() const;
  std::vector<Attachment> ReadAttachments() const;
  std::vector<std::string> ReadLabels() const;
  std::optional<Attachment> ReadDocument() const;
};

// Where Trace writes. Null turns it off.
void SetTraceLog(TraceLog* log);

}  // namespace confute::internal
