// The trace of one run, kept where it survives a crash.
#pragma once

#include <confute/internal/trace.h>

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

class TraceLog {
 public:
  void Clear() { count_ = file_count_ = 0; }
  void Add(size_t thread, std::string_view text, bool wants_location);
  void Extend(std::string_view text);
  size_t size() const { return count_; }
  std::vector<TraceLine> Read() const;

  void Attach(std::string_view extension, std::string_view text);
  std::vector<Attachment> ReadAttachments() const;

 private:
  struct Record {
    size_t thread;
    FixedText<kMaxPrintedBytes> text;
    RawStack stack;
  };

  struct File {
    FixedText<16> extension;
    FixedText<kMaxAttachmentBytes> text;
  };

  // Past the limit the second half is a ring buffer, since the last lines matter most.
  static size_t SlotOf(size_t index);

  size_t count_ = 0;
  Record records_[kMaxTraceLines];
  size_t file_count_ = 0;
  File files_[kMaxAttachments];
};

// Where Trace writes. Null turns it off.
void SetTraceLog(TraceLog* log);

}  // namespace confute::internal
