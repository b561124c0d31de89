// How a run failed, and whether two failures are the same bug.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/run/stack.h"

namespace confute::internal {

enum class FailureKind : uint8_t {
  kCheck,
  kException,
  kAssert,
  kAbort,
  kSignal,
  kStackOverflow,
  kAddressSanitizer,
  kUndefinedSanitizer,
  kOtherSanitizer,
  kLeak,
  kTimeout,
  kOutOfMemory,
  kExit,
  kDeadlock,
  kLivelock,
  kMisuse,  // Not the property's fault: see ReportMisuse.
};

// As the JSON report spells it.
std::string_view NameOf(FailureKind kind);

// Text that can be written with no allocation, and is cut to fit.
template <size_t kCapacity>
class FixedText {
 public:
  FixedText& operator=(std::string_view text) {
    size_ = 0;
    return *this += text;
  }
  FixedText& operator+=(std::string_view text) {
    size_ += text.copy(bytes_ + size_, kCapacity - size_);
    return *this;
  }
  std::string_view view() const { return {bytes_, size_}; }

 private:
  size_t size_ = 0;
  char bytes_[kCapacity];
};

// What the failing process itself can tell. It holds no pointers to memory of that process alone.
struct RawFailure {
  FailureKind kind = FailureKind::kExit;
  FixedText<512> cause;  // Tells bugs of one kind apart. Never holds a generated value.
  FixedText<8192> message;
  FixedText<1024> file;  // Empty when the stack has to say where.
  int line = 0;
  RawStack stack;

  void Reset(FailureKind new_kind, std::string_view new_cause, std::string_view new_message);
  void SetSignal(int signal);
  void SetExit(int status);
  void SetDeath(int wait_status);
};

struct Failure {
  FailureKind kind = FailureKind::kExit;
  std::string id;       // Equal for the same bug, in every process of one build.
  std::string message;  // One line, which details may follow.
  std::string location;
  std::vector<Frame> stack;
};

Failure Identify(const RawFailure& raw);

}  // namespace confute::internal
