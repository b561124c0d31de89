// Tests a stateful API against a simple model: in sequence, and across threads.
//
//   struct Take {
//     int Run(TicketMachine& machine) const { return machine.Take(); }
//     int Apply(int& last) const { return ++last; }  // What Run should return.
//   };
//   using Tickets = confute::Machine<int, Take>;
//
//   CONFUTE_PROPERTY(IsThreadSafe, (const Tickets::Parallel& program)) {
//     TicketMachine machine;
//     program.Run(machine);
//   }
//
// A program is drawn from the model alone, before the system runs. It shrinks towards fewer steps,
// threads and switches, and earlier commands.
#pragma once

#include <confute/confute.h>
#include <confute/internal/commands.h>
#include <confute/internal/machine.h>
#include <confute/internal/trace.h>
#include <confute/ref.h>

#include <cstddef>
#include <utility>
#include <variant>
#include <vector>

namespace confute {

template <class Model, class... Commands>
struct SequentialProgram {
  Model initial{};
  std::vector<std::variant<Commands...>> steps{};

  // Fails the case at the first result, or state, that the model does not allow.
  template <class System>
  void Run(System& system, internal::Caller caller = internal::Caller()) const {
    internal::RunSequential(internal::ContextOf<Commands...>(initial, system, caller),
                            internal::Bind<Model>(steps, system));
  }
};

// The prefix runs first, then the threads, and the suffix once they have all ended.
template <class Model, class... Commands>
struct ParallelProgram {
  using Steps = std::vector<std::variant<Commands...>>;

  Model initial{};
  Steps prefix{};
  std::vector<Steps> threads{};
  Steps suffix{};
  std::vector<Switch> schedule{};

  // Runs one thread at a time, as the schedule says. Fails the case unless the model allows the
  // results in some order of the calls.
  template <class System>
  void Run(System& system, const ParallelRunOptions& options = {},
           internal::Caller caller = internal::Caller()) const {
    internal::RunParallel(internal::ContextOf<Commands...>(initial, system, caller), BindTo(system),
                          schedule, options.consistency);
  }

  // As Run, but ignores the schedule and lets the threads really race. It does so `options.repeats`
  // times, each on a new system.
  template <class MakeSystem>
  void RunFreely(MakeSystem make_system, const ParallelRunOptions& options = {},
                 internal::Caller caller = internal::Caller()) const {
    for (size_t repeat = 0; repeat < options.repeats; ++repeat) {
      if (repeat > 0) internal::ClearTrace();
      auto system = make_system();
      internal::RunParallelFreely(internal::ContextOf<Commands...>(initial, system, caller),
                                  BindTo(system), options.consistency);
    }
  }

 private:
  template <class System>
  CONFUTE_INTERNAL_UNCOVERED internal::BoundProgram BindTo(System& system) const {
    internal::BoundProgram bound = {
        internal::Bind<Model>(prefix, system), {}, internal::Bind<Model>(suffix, system)};
    bound.threads.reserve(threads.size());
    for (const Steps& calls : threads)
      bound.threads.push_back(internal::Bind<Model>(calls, system));
    return bound;
  }
};

template <class Model, class... Commands>
struct Machine {
  static_assert(sizeof...(Commands) > 0, "confute::Machine takes a model, and then its commands.");
  static_assert(sizeof...(Commands) <= internal::kMaxCommands, "A machine has too many commands.");
  static_assert(std::is_copy_constructible_v<Model>, "The model of a machine must be copyable.");

  using Sequential = SequentialProgram<Model, Commands...>;
  using Parallel = ParallelProgram<Model, Commands...>;
};

namespace internal {

template <class Model>
CONFUTE_INTERNAL_UNCOVERED Model DrawInitial([[maybe_unused]] Source& source) {
  if constexpr (IsDrawn<Model>()) {
    return source.Draw(ConstantLabel("initial"), [](Source& s) -> Model { return Model::Draw(s); });
  } else {
    return Model{};
  }
}

template <class Model, class Step>
CONFUTE_INTERNAL_UNCOVERED void MoveSteps(const AnyCommands& commands, std::vector<Step>& steps) {
  steps.reserve(commands.size());
  for (const auto& command : commands) {
    steps.push_back(std::move(CommandHolder<Model, Step>::Of(*command)));
  }
}

template <class Program>
class ProgramGenerator;

template <class Model, class... Commands>
class ProgramGenerator<SequentialProgram<Model, Commands...>> {
 public:
  explicit ProgramGenerator(const gen::SequentialOptions& options = {}) : options_(options) {}

  CONFUTE_INTERNAL_UNCOVERED SequentialProgram<Model, Commands...> operator()(Source& s) const {
    SequentialProgram<Model, Commands...> program = {DrawInitial<Model>(s)};
    ModelHolder<Model> model(program.initial);
    MoveSteps<Model>(DrawSequential(s, CommandSetOf<Model, Commands...>(), model, options_),
                     program.steps);
    return program;
  }

 private:
  gen::SequentialOptions options_;
};

template <class Model, class... Commands>
class ProgramGenerator<ParallelProgram<Model, Commands...>> {
 public:
  explicit ProgramGenerator(const gen::ParallelOptions& options = {}) : options_(options) {
    CheckOptions(options);
  }

  CONFUTE_INTERNAL_UNCOVERED ParallelProgram<Model, Commands...> operator()(Source& s) const {
    ParallelProgram<Model, Commands...> program = {DrawInitial<Model>(s)};
    ModelHolder<Model> model(program.initial);
    DrawnProgram drawn = DrawParallel(s, CommandSetOf<Model, Commands...>(), model, options_);
    MoveSteps<Model>(drawn.prefix, program.prefix);
    program.threads.reserve(drawn.threads.size());
    for (const auto& calls : drawn.threads) MoveSteps<Model>(calls, program.threads.emplace_back());
    MoveSteps<Model>(drawn.suffix, program.suffix);
    program.schedule = std::move(drawn.schedule);
    return program;
  }

 private:
  gen::ParallelOptions options_;
};

// Prints a program so that it can be pasted, with the commands' names and no empty parts.
template <class Model, class... Commands>
class ProgramPrinter {
 public:
  static void Print(const SequentialProgram<Model, Commands...>& program, Printer& out) {
    if (!out.Open()) return;
    if (out.Item(PrintInitial(program.initial, out), "steps")) PrintList(program.steps, out);
    out.Close();
  }

  static void Print(const ParallelProgram<Model, Commands...>& program, Printer& out) {
    if (!out.Open()) return;
    size_t count = PrintInitial(program.initial, out);
    const auto add = [&](std::string_view name, const auto& list) {
      if (!list.empty() && out.Item(count++, name)) PrintList(list, out);
    };
    add("prefix", program.prefix);
    add("threads", program.threads);
    add("suffix", program.suffix);
    add("schedule", program.schedule);
    out.Close();
  }

 private:
  static size_t PrintInitial([[maybe_unused]] const Model& initial, [[maybe_unused]] Printer& out) {
    if constexpr (IsDrawn<Model>()) {
      if (out.Item(0, "initial")) internal::Print(initial, out);
    }
    return IsDrawn<Model>() ? 1 : 0;
  }

  template <class T>
  static void PrintList(const std::vector<T>& list, Printer& out) {
    if (!out.Open()) return;
    for (size_t i = 0; i < list.size() && out.Item(i); ++i) {
      if constexpr (VariantLike<T>) {
        std::visit([&](const auto& command) { PrintCommand(command, out); }, list[i]);
      } else if constexpr (Range<T>) {
        PrintList(list[i], out);
      } else {
        internal::Print(list[i], out);
      }
    }
    out.Close();
  }
};

template <class Model, class... Commands>
struct OwnPrinter<SequentialProgram<Model, Commands...>> : ProgramPrinter<Model, Commands...> {};
template <class Model, class... Commands>
struct OwnPrinter<ParallelProgram<Model, Commands...>> : ProgramPrinter<Model, Commands...> {};

}  // namespace internal

namespace gen {

// Generators of a confute::Machine's programs, for sizes other than the default.
template <class M>
auto SequentialPrograms(const SequentialOptions& options = {}) {
  return internal::ProgramGenerator<typename M::Sequential>(options);
}
template <class M>
auto ParallelPrograms(const ParallelOptions& options = {}) {
  return internal::ProgramGenerator<typename M::Parallel>(options);
}

}  // namespace gen

template <class Model, class... Commands>
struct DefaultGenerator<SequentialProgram<Model, Commands...>> {
  static auto Get() { return gen::SequentialPrograms<Machine<Model, Commands...>>(); }
};
template <class Model, class... Commands>
struct DefaultGenerator<ParallelProgram<Model, Commands...>> {
  static auto Get() { return gen::ParallelPrograms<Machine<Model, Commands...>>(); }
};

}  // namespace confute
