// A state machine with its types erased, so that drawing and running programs is compiled once.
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
  size_t max_switches = 6;  // In all.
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
  // False for a model that has no ==.
  virtual bool Equals(const AnyModel& other) const = 0;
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

// What a program is drawn from.
class CommandSet {
 public:
  virtual std::span<const std::string_view> Names() const = 0;
  // Whether some command is not always enabled, or may block.
  virtual bool HasPreconditions() const = 0;
  // Returns false if no command has a weight of its own.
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
  // Its precondition holds, and it would not block.
  virtual bool CanTakeEffect(const AnyModel& model) const = 0;
  virtual void Run() = 0;
  // Advances the model, and says whether it allows the result. If not, `expected` may be told what
  // it would.
  virtual bool Advance(AnyModel& model, Printer* expected) const = 0;
  virtual void PrintCall(Printer& out) const = 0;
  // Prints nothing for a command that returns nothing.
  virtual void PrintResult(Printer& out) const = 0;
  virtual bool HasThrown() const = 0;
};
using AnyCalls = std::vector<std::unique_ptr<AnyCall>>;

// Where a program is run from. A wrong result has no line of its own.
struct Caller {
  explicit Caller(const char* file = __builtin_FILE(), int line = __builtin_LINE())
      : file(file), line(line) {}

  const char* file;
  int line;
};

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
