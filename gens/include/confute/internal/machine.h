// Declares a state machine with its types erased, so that the code that draws and runs programs is
// compiled only once.
#pragma once

#include <confute/internal/ordering.h>
#include <confute/internal/printer.h>
#include <confute/internal/property.h>
#include <confute/internal/threads.h>
#include <confute/source.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace confute {

namespace gen {

struct SequentialOptions {
  size_t max_steps = 100;
};

struct ParallelOptions {
  size_t max_threads = 2;
  size_t max_calls = 5;  // In each thread.
  size_t max_prefix = 10;
  size_t max_suffix = 5;
  size_t max_switches = 6;  // In the whole program.
  size_t max_point = 65535;
};

}  // namespace gen

struct ParallelRunOptions {
  Consistency consistency = Consistency::kLinearizable;
  size_t repeats = 100;  // For RunFreely.
};

namespace internal {

class AnyModel {
 public:
  virtual ~AnyModel() = default;
  virtual std::unique_ptr<AnyModel> Copy() const = 0;
  // Always returns false for a model that has no ==.
  virtual bool Equals(const AnyModel& other) const = 0;
  // Equal models have equal hashes, and so do all models of a type that we cannot see into.
  virtual uint64_t Hash() const = 0;
  virtual bool IsFinal() const = 0;
  virtual void Classify() const = 0;
  virtual void Print(Printer& out) const = 0;
};

class AnyCommand {
 public:
  virtual ~AnyCommand() = default;
  virtual bool IsEnabled(const AnyModel& model) const = 0;
  virtual bool Blocks(const AnyModel& model) const = 0;
  virtual bool MayThrow() const = 0;
  virtual bool ShouldThrow(const AnyModel& model) const = 0;
  virtual void Apply(AnyModel& model) const = 0;
  virtual void Print(Printer& out) const = 0;
};
using AnyCommands = std::vector<std::unique_ptr<AnyCommand>>;

// The kinds of command from which a program is drawn.
class CommandSet {
 public:
  virtual std::span<const std::string_view> Names() const = 0;
  // Whether some command is not always enabled, or may block.
  virtual bool HasPreconditions() const = 0;
  // Fills in each command's weight, or returns false if no command defines Weight.
  virtual bool Weigh(const AnyModel& model, std::span<uint32_t> weights) const = 0;
  virtual std::unique_ptr<AnyCommand> Draw(size_t index, Source& source,
                                           const AnyModel& model) const = 0;

 protected:
  ~CommandSet() = default;
};

struct DrawnProgram {
  AnyCommands prefix;
  std::vector<AnyCommands> threads;
  AnyCommands suffix;
  std::vector<Switch> schedule;
};

void CheckOptions(const gen::ParallelOptions& options);

// Both draw into the open span, and advance the model.
AnyCommands DrawSequential(Source& source, const CommandSet& commands, AnyModel& model,
                           const gen::SequentialOptions& options);
DrawnProgram DrawParallel(Source& source, const CommandSet& commands, AnyModel& model,
                          const gen::ParallelOptions& options);

// A command, bound to the system under test. It runs once, and keeps its result.
class AnyCall {
 public:
  virtual ~AnyCall() = default;
  virtual size_t Index() const = 0;
  // Returns whether its precondition holds and it would not block.
  virtual bool CanTakeEffect(const AnyModel& model) const = 0;
  virtual void Run() = 0;
  // Advances the model, and returns whether the model allows the call's result. If it does not, and
  // `expected` is not null, the expected result may be printed there.
  virtual bool Advance(AnyModel& model, Printer* expected) const = 0;
  virtual void PrintCall(Printer& out) const = 0;
  // Prints nothing for a command that returns nothing.
  virtual void PrintResult(Printer& out) const = 0;
  virtual bool HasThrown() const = 0;
};
using AnyCalls = std::vector<std::unique_ptr<AnyCall>>;

// The line that runs a program. Wrong results are reported there, as they have no line of their
// own.
struct Caller {
  explicit Caller(const char* file = __builtin_FILE(), int line = __builtin_LINE())
      : file(file), line(line) {}

  const char* file;
  int line;
};

// What running a program needs besides its calls.
struct RunContext {
  std::span<const std::string_view> names;
  std::unique_ptr<AnyModel> initial;
  bool (*holds_invariant)(const AnyModel& model, void* system);  // Null if there is none.
  void* system;
  Caller caller;
  Unwinding unwinding;
};

struct BoundProgram {
  AnyCalls prefix;
  std::vector<AnyCalls> threads;
  AnyCalls suffix;
};

void RunSequential(const RunContext& context, const AnyCalls& steps);
void RunParallel(const RunContext& context, const BoundProgram& program,
                 std::span<const Switch> schedule, Consistency consistency);
void RunParallelFreely(const RunContext& context, const BoundProgram& program,
                       Consistency consistency);

}  // namespace internal
}  // namespace confute
