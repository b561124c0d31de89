#include "engine/run/execution.h"

#include <confute/internal/scheduler.h>
#include <cxxabi.h>
#include <pthread.h>
#include <unistd.h>

#include <csetjmp>
#include <exception>
#include <sstream>
#include <typeinfo>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_replace.h"
#include "engine/process/lifetime.h"
#include "engine/run/abandoned_frames.h"
#include "engine/run/children.h"
#include "engine/run/fatal_hooks.h"
#include "engine/run/races.h"
#include "engine/support/abridge.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/limits.h"

namespace confute::internal {
namespace {

// Where to continue if a case that ends early cannot be unwound.
struct JumpPoint {
  std::jmp_buf target;
  const void* frame;
};

struct ExecutionState {
  FailureHandler* handler = nullptr;
  CaseObserver* observer = nullptr;
  Chooser* chooser = nullptr;
  JumpPoint* jump_point = nullptr;
  pthread_t thread{};
  const char* unverified_reason = nullptr;
  // An Unwind whose destructor threw, so the runtime will not free it.
  void* caught_unwind = nullptr;
  bool has_schedule = false;
  bool may_unwind = true;
  bool has_failed = false;
  bool is_skipped = false;
  bool is_rejection_under_way = false;
  bool has_skipped_destructors = false;
};

constinit ExecutionState execution;

bool CanUnwind(Unwinding unwinding) {
  return unwinding == Unwinding::kSupported && execution.chooser != nullptr &&
         execution.may_unwind && pthread_equal(execution.thread, pthread_self()) != 0;
}

// The exception that leaves a property. It has no base class, so only `catch (...)` can catch it,
// and by then the verdict has been recorded.
struct Unwind {
  // A rejected case must not go on after such a handler, so this throws again at the handler's end.
  ~Unwind() noexcept(false) {
    if (!execution.is_rejection_under_way || !CanUnwind(Unwinding::kSupported)) return;
    FreeCaught();
    execution.caught_unwind = this;
    throw Unwind{};
  }

  static void FreeCaught() {
    if (void* const exception = std::exchange(execution.caught_unwind, nullptr))
      abi::__cxa_free_exception(exception);
  }
};

void OnUnwound() {
  execution.is_rejection_under_way = false;
  Unwind::FreeCaught();
}

void SkipDestructors() {
  if (execution.jump_point != nullptr) IgnoreLeaksUpTo(execution.jump_point->frame);
}

// pthread_exit unwinds the stack with no exception.
void FailIfThreadExits() {
  if (std::uncaught_exceptions() > 0 || IsChildOfCase()) return;
  RawFailure failure(FailureKind::kExit, "pthread_exit", "pthread_exit");
  ReportFatal(failure);
  std::abort();
}

struct FailedConditionTrial {};

struct ConditionTrial {
  bool is_on = false;
  std::string* failed_check = nullptr;
};
constinit thread_local ConditionTrial condition_trial;

thread_local FixedText<2 * kMaxPrintedBytes + 64> noted_operands;

[[noreturn]] void ExitWithError(std::string_view message) {
  WriteAll(STDERR_FILENO, Format("confute: {}\n", message));
  ExitNow(kUsageExitCode);
}

// Inlined, so that a crash report has no frame of its own for it.
[[noreturn, gnu::always_inline]] inline void Fail(RawFailure& failure, Unwinding unwinding) {
  if (condition_trial.is_on) {
    if (condition_trial.failed_check != nullptr) {
      *condition_trial.failed_check = absl::StrReplaceAll(
          std::string(failure.message.view()), {{"\nleft  =", ", left ="}, {"\n", ", "}});
    }
    if (unwinding == Unwinding::kUnsupported) SkipDestructors();
    throw FailedConditionTrial{};
  }
  if (execution.handler == nullptr || IsChildOfCase()) {
    SendToParent(failure);
    WriteAll(STDERR_FILENO, Format("{}:{}: failed {}\n", failure.file.view(), failure.line,
                                   failure.message.view()));
    std::abort();
  }
  // A rejected case gets here only through a `catch (...)`, and its failure means nothing.
  if (execution.chooser != nullptr && execution.chooser->status() != DrawStatus::kValid &&
      CanUnwind(Unwinding::kSupported)) {
    AbandonCase("", unwinding);
  }
  // A second failure means that the first was caught, and so might every later one be.
  const bool can_unwind = CanUnwind(unwinding) && !execution.has_failed &&
                          (execution.observer == nullptr || !execution.observer->HasOtherThreads());
  execution.has_failed = true;
  execution.handler->OnFailedCheck(failure, can_unwind);
  if (execution.handler->WantsAbort()) std::abort();
  throw Unwind{};
}

[[gnu::noinline]] void FailForChild(RawFailure failure) {
  if (execution.handler == nullptr || std::exchange(execution.has_failed, true)) return;
  execution.handler->OnFailedCheck(failure, /*can_unwind=*/true);
  if (execution.handler->WantsAbort()) std::abort();
}

}  // namespace

void SetFailureHandler(FailureHandler* handler) { execution.handler = handler; }
FailureHandler* GetFailureHandler() { return execution.handler; }
void SetCaseObserver(CaseObserver* observer) { execution.observer = observer; }
Chooser* RunningCase() { return execution.chooser; }
void AllowUnwinding(bool is_allowed) { execution.may_unwind = is_allowed; }

const char* TakeUnverifiedReason() { return std::exchange(execution.unverified_reason, nullptr); }

bool HasSkippedDestructors() { return execution.has_skipped_destructors; }

void RunBody(void (*body)(const void*), const void* context) {
  JumpPoint jump_point;
  jump_point.frame = __builtin_frame_address(0);
  JumpPoint* const outer = std::exchange(execution.jump_point, &jump_point);
  absl::Cleanup on_thread_exit = FailIfThreadExits;
  if (setjmp(jump_point.target) == 0) {
    try {
      body(context);
    } catch (const Unwind&) {
      OnUnwound();
    }
  }
  std::move(on_thread_exit).Cancel();
  execution.jump_point = outer;
}

[[gnu::noinline]] Verdict Execute(const Property& property, Chooser& chooser) {
  static_assert(
      std::string_view(__PRETTY_FUNCTION__).find(kOutermostFunction) != std::string_view::npos,
      "stacks are cut at this function by its name, and failures' ids depend on that");
  execution.chooser = &chooser;
  execution.jump_point = nullptr;
  execution.thread = pthread_self();
  execution.has_failed = execution.is_skipped = false;
  if (execution.observer != nullptr) [[unlikely]] {
    execution.has_schedule = property.codec == nullptr;
    execution.observer->BeginCase(__builtin_frame_address(0));
  }
  RunBody([&] { property.run(chooser, property.context); });
  if (execution.observer != nullptr) [[unlikely]] {
    if (const char* reason = execution.observer->EndCase()) execution.unverified_reason = reason;
  }
  chooser.CloseUpTo({});
  FailIfRaced();
  const ChildResults results = CollectChildren();
  if (results.unverified_reason != nullptr) execution.unverified_reason = results.unverified_reason;
  if (results.failure != nullptr) [[unlikely]]
    FailForChild(*results.failure);
  execution.chooser = nullptr;
  if (execution.has_failed) return Verdict::kFailed;
  if (chooser.status() == DrawStatus::kRejected) return Verdict::kRejected;
  if (chooser.status() == DrawStatus::kCutShort || execution.is_skipped) return Verdict::kSkipped;
  return Verdict::kPassed;
}

void DrawSeparately(Chooser& chooser, absl::FunctionRef<void()> draw) {
  const absl::Cleanup restore = [outer = std::exchange(execution.chooser, &chooser),
                                 jump_point = std::exchange(execution.jump_point, nullptr),
                                 thread = std::exchange(execution.thread, pthread_self())] {
    execution.jump_point = jump_point;
    execution.chooser = outer;
    execution.thread = thread;
  };
  try {
    draw();
  } catch (const Unwind&) {
    if (chooser.status() == DrawStatus::kValid) throw;  // A check failed.
    OnUnwound();
  }
}

bool BeginBody() {
  if (execution.chooser->status() != DrawStatus::kValid) return false;
  if (execution.has_schedule) [[unlikely]]
    execution.chooser->DrawSchedule();
  execution.is_skipped = execution.handler != nullptr && !execution.handler->WantsBody();
  if (execution.observer != nullptr && !execution.is_skipped) [[unlikely]]
    execution.observer->BeginBody(*execution.chooser);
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
  if (unwinding == Unwinding::kUnsupported) {
    execution.has_skipped_destructors = true;
    SkipDestructors();
  }
  execution.is_rejection_under_way = true;
  throw Unwind{};
}

void DropCase(const char* reason, std::string_view caller) {
  if (caller == "ConfuteBody" || !CanUnwind(Unwinding::kSupported)) return RejectCase(reason);
  AbandonCase(reason, Unwinding::kUnsupported);
}

void JumpOutIfLeavingCase() {
  const std::type_info* const type = abi::__cxa_current_exception_type();
  if (type == nullptr || *type != typeid(Unwind) || execution.jump_point == nullptr ||
      !CanUnwind(Unwinding::kSupported)) {
    return;
  }
  OnUnwound();
  abi::__cxa_end_catch();
  execution.has_skipped_destructors = true;
  SkipDestructors();
  std::longjmp(execution.jump_point->target, 1);
}

void ReportMisuse(std::string_view message) {
  const Step unscheduled;
  // An abandoned case draws default values, which can make any request impossible.
  const bool is_abandoned = execution.chooser != nullptr &&
                            execution.chooser->status() != DrawStatus::kValid &&
                            CanUnwind(Unwinding::kSupported);
  if (is_abandoned) throw Unwind{};
  RawFailure failure(FailureKind::kMisuse, "", message);
  ReportFatal(failure);
  ExitWithError(message);
}

CheckMessage::CheckMessage() : stream_(new std::ostringstream) {}
CheckMessage::~CheckMessage() { delete stream_; }

void NoteOperands(std::string_view left, std::string_view right) {
  noted_operands = Format("\nleft  = {}\nright = {}", AbridgedValue(WithHexEscapes(left)),
                          AbridgedValue(WithHexEscapes(right)));
}

void FailedCheck::operator&(std::ostream& message) const {
  const Step unscheduled;
  RawFailure failure(FailureKind::kCheck, condition, "check ");
  failure.message += condition;
  failure.message += noted_operands.view();
  noted_operands = "";
  if (const std::string text = static_cast<std::ostringstream&>(message).str(); !text.empty()) {
    (failure.message += "\n") += Abridged(text);
  }
  failure.file = file;
  failure.line = line;

  Fail(failure, unwinding);
}

void assertion::FailCase(std::string_view cause, std::string_view details, const char* file,
                         int line, Unwinding unwinding) {
  const Step unscheduled;
  RawFailure failure(FailureKind::kCheck, cause, cause);
  if (!details.empty()) (failure.message += "\n") += details;
  failure.file = file;
  failure.line = line;
  Fail(failure, unwinding);
}

bool TryCondition(bool (*condition)(const void*), const void* context, std::string* failed_check) {
  const absl::Cleanup restore = [outer = std::exchange(condition_trial, {true, failed_check})] {
    condition_trial = outer;
  };
  try {
    return condition(context);
  } catch (const FailedConditionTrial&) {
    return false;
  }
}

}  // namespace confute::internal
