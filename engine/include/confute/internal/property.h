// A property as the engine sees it, and the ways in which a run of one can end early.
#pragma once

#include <confute/internal/choice_list.h>
#include <confute/internal/chooser.h>

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace confute::internal {

class Codec;

// The parameter of a property that a sample file can be the value of.
struct DocumentParameter {
  std::string_view name;
  uint32_t label;
  bool (*invert)(std::string_view sample, ChoiceList& out);
};

struct Property {
  const char* name;
  const char* file;
  int line;
  // Draws the arguments, asks BeginBody, and runs the body.
  void (*run)(Chooser& chooser, const void* context);
  const void* context = nullptr;
  bool draws_in_body = false;
  // Makes its fixtures, unless they exist. Called before forking, so that workers inherit them.
  void (*set_up)() = [] {};
  const Codec* codec = nullptr;  // Null for the native format.
  // Set if the program has threads by then, which a fork would lack. Each worker then runs the
  // program from its start to the point of this name.
  const char* restart_point = nullptr;
  const char* unverified_reason = nullptr;      // Why passing every case would prove nothing.
  const DocumentParameter* document = nullptr;  // Null unless it takes exactly one.
  bool is_harness = false;                      // It is a libFuzzer harness, and takes raw files.
  // Returns a harness's warning about a sample, or "".
  std::string (*check_sample)(const void* context, std::string_view sample) = nullptr;
};

// A case that the user has written down, to be run before any other.
struct Regression {
  const char* property;
  const char* file;
  int line;
  enum class Form : uint8_t { kText, kInput, kArguments } form;
  std::string_view content;          // The labelled text, or the input.
  void (*call)() = nullptr;          // Runs the body on the arguments.
  ChoiceList (*invert)() = nullptr;  // Lists the choices that would draw the arguments.
};

// Example values of a property's parameters.
struct Seeds {
  const char* property;
  const char* file;
  int line;
  void (*invert)(std::vector<ChoiceList>& out);  // Appends one for each example.
};

// All return true, so that they can initialize a variable.
bool Register(const Property& property);
bool Register(const Regression& regression);
bool Register(const Seeds& seeds);

// Registers the destruction of a fixture that was just made, for when its property has been tested.
void NoteFixture(void (*tear_down)());

// Whether the arguments drawn so far are worth a run of the body.
bool BeginBody();

// Calls `body`. A case that ends early returns from here, so that its arguments are destroyed even
// if the frames in between cannot be unwound.
void RunBody(void (*body)(const void*), const void* context);

template <class Body>
[[gnu::always_inline]] inline void RunBody(const Body& body) {
  RunBody([](const void* erased) { (*static_cast<const Body*>(erased))(); }, &body);
}

// Whether the caller was compiled with exceptions, so that its frames can be unwound.
enum class Unwinding : bool { kUnsupported, kSupported };
#if defined(__cpp_exceptions)
#define CONFUTE_INTERNAL_UNWINDING ::confute::internal::Unwinding::kSupported
#else
#define CONFUTE_INTERNAL_UNWINDING ::confute::internal::Unwinding::kUnsupported
#endif

// Marks the running case as one that the property does not cover.
void RejectCase(const char* reason);
// The same, and leaves the property.
[[noreturn]] void AbandonCase(const char* reason, Unwinding unwinding);
// The same, for code without exceptions. This returns if `caller` is a property's own body, which
// can then return too and run its destructors.
void DropCase(const char* reason, std::string_view caller);

// Reports an impossible request to a generator. This is a set-up error, not a failure.
[[noreturn]] void ReportMisuse(std::string_view message);

// Collects what a failed check has to say.
class CheckMessage {
 public:
  CheckMessage();
  CheckMessage(const CheckMessage&) = delete;
  CheckMessage& operator=(const CheckMessage&) = delete;
  ~CheckMessage();

  std::ostream& stream() { return *stream_; }

 private:
  std::ostream* stream_;
};

// Edges that are reached while it lives do not count. A type's own printer runs only after a
// failure, and would otherwise be taken for a cause.
class CoveragePause {
 public:
  CoveragePause();
  CoveragePause(const CoveragePause&) = delete;
  CoveragePause& operator=(const CoveragePause&) = delete;
  ~CoveragePause();

 private:
  void* counters_;
};

// Keeps the printed operands for the check that is about to fail on this thread.
void NoteOperands(std::string_view left, std::string_view right);

// Returns the result of `condition`, or false if a check fails in it. Such a check does not fail
// the case, and its message goes to `failed_check` unless that is null.
bool TryCondition(bool (*condition)(const void*), const void* context, std::string* failed_check);
template <class Condition>
bool TryCondition(const Condition& condition, std::string* failed_check) {
  return TryCondition([](const void* erased) { return (*static_cast<const Condition*>(erased))(); },
                      &condition, failed_check);
}

// ClusterFuzz skips frames with "assert" in their names, and so files a bug under the user's.
inline namespace assertion {

// `FailedCheck{...} & CheckMessage().stream() << ...` fails once the message is complete.
struct FailedCheck {
  const char* condition;
  const char* file;
  int line;
  Unwinding unwinding;

  [[noreturn]] void operator&(std::ostream& message) const;
};

// Fails as a check does. The cause must hold no generated value, since it tells bugs apart.
[[noreturn]] void FailCase(std::string_view cause, std::string_view details, const char* file,
                           int line, Unwinding unwinding);

}  // namespace assertion

}  // namespace confute::internal
