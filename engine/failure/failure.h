// Describes how a run failed, both as the failing process records it and once it is identified.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/failure/stack.h"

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
  kDataRace,
  kUseAfterFree,  // Under THREADS, which has no ASan. A second free counts as a use.
  kMisuse,        // A set-up error, not a bug: see ReportMisuse.
};

// Returns the name that the JSON report uses.
std::string_view NameOf(FailureKind kind);

// How libFuzzer starts the name of a file that fails this way.
std::string_view ArtifactKind(FailureKind kind);

// The name that libFuzzer gives a failing input, such as "crash-" and its SHA-1. It ends in a NUL.
using CrashFileName = std::array<char, 49>;
CrashFileName NameCrashFile(std::string_view input, FailureKind kind = FailureKind::kCheck);

// Whether many different bugs may fail at one such place, as at a check or an abort. A bad access
// is usually the bug itself.
bool IsOracle(FailureKind kind);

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

// What is known of a memory access that failed.
struct BadAccess {
  enum class Type : uint8_t { kUnknown, kRead, kWrite, kJump };
  enum class Region : uint8_t { kUnknown, kHeap, kStack, kGlobal };

  std::optional<uintptr_t> address;
  Type type = Type::kUnknown;
  size_t size = 0;  // Zero if unknown.

  // The nearest block or variable.
  Region region = Region::kUnknown;
  uintptr_t block = 0;
  size_t block_size = 0;
  bool is_freed = false;
  FixedText<128> variable;
  int declaring_line = 0;

  int64_t Offset() const { return static_cast<intptr_t>(address.value_or(0) - block); }
  // The number of bytes between the block and the address.
  uint64_t Distance() const {
    return Offset() < 0 ? -Offset() : std::max<uint64_t>(Offset(), block_size) - block_size;
  }
};

// A failure as the failing process records it. It holds no pointers, so other processes can read
// it.
struct RawFailure {
  FailureKind kind = FailureKind::kExit;
  FixedText<512> cause;  // Tells bugs of one kind apart. Never holds a generated value.
  FixedText<8192> message;
  FixedText<1024> file;  // If empty, the location comes from the stack.
  int line = 0;
  RawStack stack;
  BadAccess access;
  RawStack allocated;  // For a variable on the stack, its function.
  RawStack freed;
  RawStack earlier;  // The other access of a data race, with which the message ends.

  RawFailure() = default;
  RawFailure(FailureKind new_kind, std::string_view new_cause, std::string_view new_message) {
    Reset(new_kind, new_cause, new_message);
  }

  // Each of these replaces all that the failure held, and allocates nothing.
  void Reset(FailureKind new_kind, std::string_view new_cause, std::string_view new_message);
  void SetKind(FailureKind new_kind);  // With no cause, and a message that only names the kind.
  void SetSignal(int signal);
  void SetExit(int status);
  void SetDeath(int wait_status);
};

struct Failure {
  FailureKind kind = FailureKind::kExit;
  std::string id;          // Equal for the same bug, in every process of one build.
  std::string id_of_line;  // Like `id`, but it ignores the callers of the failing function.
  std::string message;     // One line, which details may follow.
  std::string location;
  std::vector<Frame> stack;
  BadAccess access;
  std::vector<Frame> allocated;
  std::vector<Frame> freed;
  std::vector<Frame> earlier;
};

// Whether each failing run goes on until it reaches a limit on time or memory.
inline bool IsSlowToFail(const Failure& failure) {
  return failure.kind == FailureKind::kTimeout || failure.kind == FailureKind::kOutOfMemory;
}

}  // namespace confute::internal
