// Runs a property once, in this process.
#pragma once

#include <confute/internal/property.h>

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "engine/failure/failure.h"

namespace confute::internal {

enum class Verdict : uint8_t {
  kPassed,
  kFailed,
  kRejected,
  kSkipped,  // The case was not worth running, or not to its end.
};

// Decides what a process does about failures. A fuzzer prints them and dies; a worker records them.
class FailureHandler {
 public:
  FailureHandler() = default;
  FailureHandler(const FailureHandler&) = delete;
  FailureHandler& operator=(const FailureHandler&) = delete;
  virtual ~FailureHandler() = default;

  // Called once the arguments are drawn. If it returns false, the body is skipped.
  virtual bool WantsBody() { return true; }

  // Called for a failure that ends the process. If this returns, the process dies as it would have
  // without Confute.
  virtual void OnFatal(const RawFailure& failure) = 0;

  // Whether OnFatal takes no locks, and so can be called while a sanitizer holds its own.
  virtual bool IsLockFree() const { return false; }

  // Called for a failed check. If this returns, the property is unwound, unless WantsAbort says so.
  virtual void OnFailedCheck(RawFailure& failure, bool can_unwind) = 0;
  // Called after OnFailedCheck, and after a call of _exit. The caller aborts, so that no frame of
  // the failure handler's is in the report.
  virtual bool WantsAbort() { return false; }

  // Receives the last line of a sanitizer's report, which the sanitizer does not print itself.
  virtual void OnSanitizerSummary(const char* summary) = 0;
};

// The failure handler must outlive the process.
void SetFailureHandler(FailureHandler* handler);
FailureHandler* GetFailureHandler();

// Surrounds every case of a program, as the scheduler of a THREADS program does.
class CaseObserver {
 public:
  virtual void BeginCase(const void* frame) = 0;
  // The case's schedule has been drawn by now.
  virtual void BeginBody(Chooser& chooser) = 0;
  // Returns why the case may fail in another run though it passed in this one, or null.
  virtual const char* EndCase() = 0;
  // Whether other threads may be using the case's objects, so that a failure must not unwind it.
  virtual bool HasOtherThreads() const = 0;

 protected:
  ~CaseObserver() = default;
};

void SetCaseObserver(CaseObserver* observer);

// The case that is running, or null.
Chooser* RunningCase();

// While other threads are partway through calls on its objects, the property must not be unwound.
// A failed check then ends the process, as it does on those threads.
void AllowUnwinding(bool is_allowed);

// Exceptions from the property are left uncaught, so that the stack still shows where they arose.
Verdict Execute(const Property& property, Chooser& chooser);

// Returns why some case since the last call may have failed unnoticed, or null.
const char* TakeUnverifiedReason();

// Whether some case was left without running its destructors, and so may still hold a lock.
bool HasSkippedDestructors();

// Call it from a terminate handler. If a `noexcept` function blocked the unwinding of a case that
// ended early, this jumps past that function.
void JumpOutIfLeavingCase();

// Runs generators on a case of their own, which they may reject, inside a property or outside any.
void DrawSeparately(Chooser& chooser, absl::FunctionRef<void()> draw);

}  // namespace confute::internal
