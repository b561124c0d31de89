#include "engine/run/execution.h"

#include <confute/internal/scheduler.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <sstream>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_replace.h"
#include "engine/run/races.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/limits.h"

namespace confute::internal {
namespace {

// Leaves a property. It derives from nothing, so only `catch (...)` can meet it, and by then the
// verdict has been recorded.
struct Unwind {};

struct ExecutionState {
  Supervisor* supervisor = nullptr;
  Chooser* chooser = nullptr;
  pthread_t thread{};
  bool may_unwind = true;
  bool has_failed = false;
  bool is_skipped = false;
  bool has_skipped_destructors = false;
};
constinit ExecutionState execution;

struct FailedRehearsal {};

struct Rehearsal {
  bool is_on = false;
  std::string* failed_check = nullptr;
};
constinit thread_local Rehearsal rehearsal;

thread_local FixedText<2 * kMaxPrintedBytes + 64> noted_operands;

bool CanUnwind(Unwinding unwinding) {
  return unwinding == Unwinding::kSupported && execution.chooser != nullptr &&
         execution.may_unwind && pthread_equal(execution.thread, pthread_self()) != 0;
}

std::string Abridge(std::string_view text) {
  if (text.size() <= kMaxPrintedBytes) return std::string(text);
  return Format("{}...", text.substr(0, kMaxPrintedBytes - 3));
}

[[noreturn]] void ExitWithError(std::string_view message) {
  WriteAll(STDERR_FILENO, Format("confute: {}\n", message));
  _exit(kUsageExitCode);
}

// Inlined, so that a crash report has no frame of its own for it.
[[noreturn, gnu::always_inline]] inline void Fail(RawFailure& failure, Unwinding unwinding) {
  if (rehearsal.is_on) {
    if (rehearsal.failed_check != nullptr) {
      *rehearsal.failed_check = absl::StrReplaceAll(std::string(failure.message.view()),
                                                    {{"\nleft  =", ", left ="}, {"\n", ", "}});
    }
    if (unwinding == Unwinding::kUnsupported) execution.has_skipped_destructors = true;
    throw FailedRehearsal{};
  }
  if (execution.supervisor == nullptr) {
    WriteAll(STDERR_FILENO, Format("{}:{}: failed {}\n", failure.file.view(), failure.line,
                                   failure.message.view()));
    std::abort();
  }
  // A rejected case that got this far, past a `catch (...)`, proves nothing.
  if (execution.chooser != nullptr && execution.chooser->status() != DrawStatus::kValid &&
      CanUnwind(Unwinding::kSupported)) {
    AbandonCase("", unwinding);
  }
  // A second failure means that the first was caught, and so might every later one be.
  const bool can_unwind = CanUnwind(unwinding) && !execution.has_failed;
  execution.has_failed = true;
  execution.supervisor->OnFailedCheck(failure, can_unwind);
  if (execution.supervisor->WantsAbort()) std::abort();
  throw Unwind{};
}

}  // namespace

void SetSupervisor(Supervisor* supervisor) { execution.supervisor = supervisor; }
Supervisor* GetSupervisor() { return execution.supervisor; }
Chooser* RunningCase() { return execution.chooser; }
void AllowUnwinding(bool is_allowed) { execution.may_unwind = is_allowed; }

[[gnu::noinline]] Verdict Execute(const Property& property, Chooser& chooser) {
  execution.chooser = &chooser;
  execution.thread = pthread_self();
  execution.has_failed = execution.is_skipped = false;
  try {
    property.run(chooser, property.context);
  } catch (const Unwind&) {  // NOLINT(bugprone-empty-catch): the verdict is already known.
  }
  FailIfRaced();
  execution.chooser = nullptr;
  if (execution.has_failed) return Verdict::kFailed;
  if (chooser.status() == DrawStatus::kRejected) return Verdict::kRejected;
  if (chooser.status() == DrawStatus::kCutShort || execution.is_skipped) return Verdict::kSkipped;
  return Verdict::kPassed;
}

void DrawAside(Chooser& chooser, absl::FunctionRef<void()> draw) {
  const absl::Cleanup restore = [outer = std::exchange(execution.chooser, &chooser),
                                 thread = std::exchange(execution.thread, pthread_self())] {
    execution.chooser = outer;
    execution.thread = thread;
  };
  try {
    draw();
  } catch (const Unwind&) {
    if (chooser.status() == DrawStatus::kValid) throw;  // A check failed.
  }
}

bool BeginBody() {
  if (execution.chooser->status() != DrawStatus::kValid) return false;
  execution.is_skipped = execution.supervisor != nullptr && !execution.supervisor->WantsBody();
  return !execution.is_skipped;
}

void RejectCase(const char* reason) {
  if (execution.chooser == nullptr) ExitWithError(Format("{}, outside a property", reason));
  execution.chooser->Reject(reason);
}

void AbandonCase(const char* reason, Unwinding unwinding) {
  RejectCase(reason);
  if (!CanUnwind(Unwinding::kSupported)) {
    ReportMisuse(Format("{}, on a thread other than the property's", reason));
  }
  if (unwinding == Unwinding::kUnsupported) execution.has_skipped_destructors = true;
  throw Unwind{};
}

void ReportMisuse(std::string_view message) {
  LeaveSchedule();
  // The defaults of an abandoned case can make any request impossible.
  const bool is_abandoned = execution.chooser != nullptr &&
                            execution.chooser->status() != DrawStatus::kValid &&
                            CanUnwind(Unwinding::kSupported);
  if (is_abandoned) throw Unwind{};
  if (execution.supervisor != nullptr) {
    RawFailure failure;
    failure.Reset(FailureKind::kMisuse, "", message);
    failure.stack.Capture();
    execution.supervisor->OnFatal(failure);
  }
  ExitWithError(message);
}

CheckMessage::CheckMessage() : stream_(new std::ostringstream) {}
CheckMessage::~CheckMessage() { delete stream_; }

void NoteOperands(std::string_view left, std::string_view right) {
  noted_operands = Format("\nleft  = {}\nright = {}", Abridge(left), Abridge(right));
}

void FailedCheck::operator&(std::ostream& message) const {
  LeaveSchedule();
  RawFailure failure;
  failure.Reset(FailureKind::kCheck, condition, "check ");
  failure.message += condition;
  failure.message += noted_operands.view();
  noted_operands = "";
  if (const std::string text = static_cast<std::ostringstream&>(message).str(); !text.empty()) {
    (failure.message += "\n") += Abridge(text);
  }
  failure.file = file;
  failure.line = line;

  Fail(failure, unwinding);
}

void assertion::FailCase(std::string_view cause, std::string_view details, const char* file,
                         int line, Unwinding unwinding) {
  RawFailure failure;
  failure.Reset(FailureKind::kCheck, cause, cause);
  if (!details.empty()) (failure.message += "\n") += details;
  failure.file = file;
  failure.line = line;
  Fail(failure, unwinding);
}

bool Rehearse(bool (*condition)(const void*), const void* context, std::string* failed_check) {
  const absl::Cleanup restore = [outer = std::exchange(rehearsal, {true, failed_check})] {
    rehearsal = outer;
  };
  try {
    return condition(context);
  } catch (const FailedRehearsal&) {
    return false;
  }
}

}  // namespace confute::internal

// Frames without exception support leak when they are unwound, through no fault of their own.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] int __lsan_is_turned_off() {
  return confute::internal::execution.has_skipped_destructors ? 1 : 0;
}
