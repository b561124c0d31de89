// Adapts a user's model and commands, whichever optional members they have, to the interfaces of
// internal/machine.h.
#pragma once

#include <confute/check.h>
#include <confute/feedback.h>
#include <confute/gen/any.h>
#include <confute/internal/machine.h>

#include <array>
#include <exception>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>
#include <variant>

// Defines Has<name>(), which says whether a type has that optional member. A member with the wrong
// signature is a compile error, or it would be ignored in silence. It is detected by its address,
// or, if it is a template, by a call that needs no const.
#define CONFUTE_INTERNAL_HOOK(name, message, ...)                                              \
  template <class Self, class Before, class Model, class Other>                                \
  concept Calls##name = requires(Self & self, Before & before, Model & model, Other & other) { \
    __VA_ARGS__;                                                                               \
  };                                                                                           \
  template <class T, class Model, class Other = int>                                           \
  constexpr bool Has##name() {                                                                 \
    if constexpr (Calls##name<const T, const Model, Model, Other>) {                           \
      return true;                                                                             \
    } else {                                                                                   \
      static_assert(                                                                           \
          !requires { &T::name; } && !Calls##name<T, Model, Model, Other>, message);           \
      return false;                                                                            \
    }                                                                                          \
  }

namespace confute::internal {

CONFUTE_INTERNAL_HOOK(Apply, "A command's Apply must be `R Apply(Model&) const`.",
                      self.Apply(model))
CONFUTE_INTERNAL_HOOK(Precondition, "Write `bool Precondition(const Model&) const`.",
                      static_cast<bool>(self.Precondition(before)))
CONFUTE_INTERNAL_HOOK(
    Postcondition, "Write `bool Postcondition(const Model&, const R&) const`, where Run returns R.",
    self.Postcondition(before, std::as_const(other)))
CONFUTE_INTERNAL_HOOK(Blocks, "Write `bool Blocks(const Model&) const`.",
                      static_cast<bool>(self.Blocks(before)))
CONFUTE_INTERNAL_HOOK(Throws, "Write `bool Throws(const Model&) const`.",
                      static_cast<bool>(self.Throws(before)))
CONFUTE_INTERNAL_HOOK(Weight, "Write `static int Weight(const Model&)`.", Self::Weight(before))
CONFUTE_INTERNAL_HOOK(Draw, "Write `static Command Draw(confute::Source&, const Model&)`.",
                      Self(Self::Draw(other, before)))
CONFUTE_INTERNAL_HOOK(Invariant, "Write `bool Invariant(System&) const`.", self.Invariant(other))
CONFUTE_INTERNAL_HOOK(IsFinal, "Write `bool IsFinal() const`.", static_cast<bool>(self.IsFinal()))
CONFUTE_INTERNAL_HOOK(Label, "Write `std::string Label() const`.", std::string_view(self.Label()))
#undef CONFUTE_INTERNAL_HOOK

template <class Model>
constexpr bool IsDrawn() {
  constexpr bool kIsCallable = requires(Source & source) { Model(Model::Draw(source)); };
  static_assert(
      kIsCallable || !requires { &Model::Draw; }, "Write `static Model Draw(confute::Source&)`.");
  return kIsCallable;
}

// A standard container declares == whether or not its elements have one.
template <class T>
constexpr bool HasWorkingEquality() {
  if constexpr (!std::equality_comparable<T>) {
    return false;
  } else if constexpr (PairOrTuple<T> || VariantLike<T>) {
    return []<template <class...> class Holder, class... Parts>(const Holder<Parts...>* /*type*/) {
      return (HasWorkingEquality<std::remove_cvref_t<Parts>>() && ...);
    }(static_cast<const T*>(nullptr));
  } else if constexpr (requires { requires !std::is_same_v<typename T::value_type, T>; }) {
    return HasWorkingEquality<typename T::value_type>();
  } else {
    return true;
  }
}

// A condition either returns whether it holds, or makes checks of its own.
template <class Condition>
bool Passes(Condition condition) {
  if constexpr (std::is_void_v<decltype(condition())>) {
    condition();
    return true;
  } else {
    return static_cast<bool>(condition());
  }
}

// Looks only into what the standard library compares item by item, in order. A user's own == may
// ignore anything.
template <class T>
CONFUTE_INTERNAL_UNCOVERED_INLINE uint64_t HashOfModel([[maybe_unused]] const T& value) {
  uint64_t hash = 0;
  if constexpr (std::is_integral_v<T>) {
    hash = static_cast<uint64_t>(value);  // NOLINT(bugprone-signed-char-misuse)
  } else if constexpr (requires { typename T::const_reverse_iterator; } &&
                       TypeName<T>().starts_with("std::")) {
    for (const auto& item : value) hash = (hash + 1 + HashOfModel(item)) * 0x9E3779B97F4A7C15;
  }
  return hash;
}

template <class Model>
class ModelHolder final : public AnyModel {
 public:
  explicit ModelHolder(Model model) : model_(std::move(model)) {}

  static Model& Of(AnyModel& any) { return static_cast<ModelHolder&>(any).model_; }
  static const Model& Of(const AnyModel& any) {
    return static_cast<const ModelHolder&>(any).model_;
  }

  std::unique_ptr<AnyModel> Copy() const override { return std::make_unique<ModelHolder>(model_); }
  bool Equals([[maybe_unused]] const AnyModel& other) const override {
    if constexpr (HasWorkingEquality<Model>()) return model_ == Of(other);
    return false;
  }
  CONFUTE_INTERNAL_UNCOVERED uint64_t Hash() const override { return HashOfModel(model_); }
  bool IsFinal() const override {
    if constexpr (HasIsFinal<Model, Model>()) return model_.IsFinal();
    return false;
  }
  void Classify() const override {
    if constexpr (HasLabel<Model, Model>()) confute::Classify(model_.Label());
  }
  void Print(Printer& out) const override { internal::Print(model_, out); }

 private:
  Model model_;
};

template <class Command>
void PrintCommand(const Command& command, Printer& out) {
  if constexpr (!Streamable<Command> && !PrintsWith<ValuePrinter<Command>, Command> &&
                !Stringifies<Command> && (PlainStruct<Command> || DerivedStruct<Command>)) {
    out.Write(SpellableName(TypeName<Command>()));
  }
  Print(command, out);
}

template <class Command, class Model>
bool IsEnabled([[maybe_unused]] const Command& command, const AnyModel& model) {
  if (model.IsFinal()) return false;
  if constexpr (HasPrecondition<Command, Model>()) {
    return command.Precondition(ModelHolder<Model>::Of(model));
  }
  return true;
}

template <class Command, class Model>
bool Blocks([[maybe_unused]] const Command& command, [[maybe_unused]] const Model& model) {
  if constexpr (HasBlocks<Command, Model>()) return command.Blocks(model);
  return false;
}

template <class Command, class Model>
bool ShouldThrow([[maybe_unused]] const Command& command, [[maybe_unused]] const Model& model) {
  if constexpr (HasThrows<Command, Model>()) return command.Throws(model);
  return false;
}

template <class Model, class Step>
class CommandHolder final : public AnyCommand {
 public:
  explicit CommandHolder(Step step) : step_(std::move(step)) {}

  static Step& Of(AnyCommand& any) { return static_cast<CommandHolder&>(any).step_; }

  bool IsEnabled(const AnyModel& model) const override {
    return std::visit([&]<class C>(const C& c) { return internal::IsEnabled<C, Model>(c, model); },
                      step_);
  }
  bool Blocks(const AnyModel& model) const override {
    const Model& state = ModelHolder<Model>::Of(model);
    return std::visit([&](const auto& c) { return internal::Blocks(c, state); }, step_);
  }
  bool MayThrow() const override {
    return std::visit([]<class C>(const C& /*command*/) { return HasThrows<C, Model>(); }, step_);
  }
  bool ShouldThrow(const AnyModel& model) const override {
    const Model& state = ModelHolder<Model>::Of(model);
    return std::visit([&](const auto& c) { return internal::ShouldThrow(c, state); }, step_);
  }
  void Apply(AnyModel& model) const override {
    if (ShouldThrow(model)) return;
    std::visit(
        [&]<class C>([[maybe_unused]] const C& c) {
          if constexpr (HasApply<C, Model>())
            static_cast<void>(c.Apply(ModelHolder<Model>::Of(model)));
        },
        step_);
  }
  void Print(Printer& out) const override {
    std::visit([&](const auto& c) { PrintCommand(c, out); }, step_);
  }

 private:
  Step step_;
};

template <class... Commands>
inline constexpr std::array<std::string_view, sizeof...(Commands)> kCommandNames = {
    ShortName(TypeName<Commands>())...};

template <class Model, class... Commands>
class CommandSetOf final : public CommandSet {
  using Step = std::variant<Commands...>;

 public:
  std::span<const std::string_view> Names() const override { return kCommandNames<Commands...>; }

  bool HasPreconditions() const override {
    return HasIsFinal<Model, Model>() || (HasPrecondition<Commands, Model>() || ...) ||
           (HasBlocks<Commands, Model>() || ...);
  }

  bool Weigh(const AnyModel& model, std::span<uint32_t> weights) const override {
    if (!(HasWeight<Commands, Model>() || ...)) return false;
    size_t index = 0;
    ((weights[index++] = WeightOf<Commands>(ModelHolder<Model>::Of(model))), ...);
    return true;
  }

  std::unique_ptr<AnyCommand> Draw(size_t index, Source& source,
                                   const AnyModel& model) const override {
    static constexpr Step (*kDraws[])(Source&, const Model&) = {&DrawStep<Commands>...};
    return std::make_unique<CommandHolder<Model, Step>>(
        kDraws[index](source, ModelHolder<Model>::Of(model)));
  }

 private:
  template <class Command>
  static uint32_t WeightOf([[maybe_unused]] const Model& model) {
    if constexpr (HasWeight<Command, Model>()) {
      const auto weight = Command::Weight(model);
      return weight > 0 ? static_cast<uint32_t>(weight) : 0;
    }
    return 1;
  }

  template <class Command>
  CONFUTE_INTERNAL_UNCOVERED static Step DrawStep(Source& source,
                                                  [[maybe_unused]] const Model& model) {
    constexpr Tag kTag = {0, kTypeId<Command>};
    if constexpr (HasDraw<Command, Model, Source>()) {
      const auto draw = [&](Source& s) -> Command { return Command::Draw(s, model); };
      return Step(std::in_place_type<Command>, DrawNode(source, kTag, draw));
    } else {
      return Step(std::in_place_type<Command>, DrawNode(source, kTag, gen::Any<Command>()));
    }
  }
};

template <class Command>
struct ExpectedException {
  using Type = std::exception;
};
template <class Command>
requires requires { typename Command::Exception; }
struct ExpectedException<Command> {
  using Type = typename Command::Exception;
};

template <class Model, class Command, class System>
class BoundCall final : public AnyCall {
  static_assert(
      requires(const Command& command, System& system) { command.Run(system); },
      "A command needs `R Run(System&) const`, for the system that is passed to Run.");
  using Returned = decltype(std::declval<const Command&>().Run(std::declval<System&>()));
  static constexpr bool kReturns = !std::is_void_v<Returned>;
  using Result = std::conditional_t<kReturns, std::remove_cvref_t<Returned>, std::monostate>;

 public:
  BoundCall(size_t index, const Command& command, System& system)
      : index_(index), command_(command), system_(system) {}
  BoundCall(const BoundCall&) = delete;
  BoundCall& operator=(const BoundCall&) = delete;
  ~BoundCall() override {
    if (has_result_) std::destroy_at(__builtin_addressof(result_));
  }

  size_t Index() const override { return index_; }
  bool CanTakeEffect(const AnyModel& model) const override {
    return IsEnabled<Command, Model>(command_, model) &&
           !Blocks(command_, ModelHolder<Model>::Of(model));
  }

  CONFUTE_INTERNAL_UNSCHEDULED void Run() override {
#if defined(__cpp_exceptions)
    if constexpr (HasThrows<Command, Model>()) {
      try {
        return RunAndKeep();
      } catch (const typename ExpectedException<Command>::Type&) {
        return;
      }
    }
#endif
    RunAndKeep();
  }

  bool Advance(AnyModel& any, Printer* expected) const override {
    Model& model = ModelHolder<Model>::Of(any);
    if (const bool should_throw = ShouldThrow(command_, model); should_throw || HasThrown()) {
      if (expected != nullptr) expected->Write(should_throw ? "an exception" : "no exception");
      return should_throw && HasThrown();
    }
    constexpr bool kHasPostcondition = HasPostcondition<Command, Model, Result>();
    if constexpr (kHasPostcondition) {
      if (!Passes([&] { return command_.Postcondition(std::as_const(model), result_); }))
        return false;
    }
    if constexpr (HasApply<Command, Model>()) {
      constexpr bool kExpects = !std::is_void_v<decltype(command_.Apply(model))>;
      static_assert(kReturns || !kExpects,
                    "Apply returns a value, so Run must return one to compare it with.");
      static_assert(
          kExpects ||
              !requires {
                requires std::is_invocable_v<decltype(&Command::Apply), const Command&, Model>;
              },
          "This Apply neither returns nor changes anything: it must take `Model&`.");
      if constexpr (kReturns && kExpects && !kHasPostcondition) {
        const auto& wanted = command_.Apply(model);
        if (expected != nullptr) Print(wanted, *expected);
        return Equal::Test(result_, wanted);
      } else {
        static_cast<void>(command_.Apply(model));
      }
    }
    return true;
  }

  void PrintCall(Printer& out) const override { PrintCommand(command_, out); }
  void PrintResult([[maybe_unused]] Printer& out) const override {
    if constexpr (kReturns) Print(result_, out);
  }
  bool HasThrown() const override { return !has_result_; }

 private:
  // Constructs the result in place, so that it need not be movable.
  CONFUTE_INTERNAL_UNSCHEDULED void RunAndKeep() {
    if constexpr (kReturns) {
      ::new (static_cast<void*>(__builtin_addressof(result_))) Result(command_.Run(system_));
    } else {
      command_.Run(system_);
    }
    has_result_ = true;
  }

  size_t index_;
  const Command& command_;
  System& system_;
  bool has_result_ = false;
  union {
    Result result_;  // NOLINT(readability-identifier-naming): private, as the union is.
  };
};

template <class Model, class Step, class System>
CONFUTE_INTERNAL_UNCOVERED AnyCalls Bind(const std::vector<Step>& steps, System& system) {
  AnyCalls calls;
  calls.reserve(steps.size());
  for (const Step& step : steps) {
    std::visit(
        [&]<class Command>(const Command& command) {
          calls.push_back(
              std::make_unique<BoundCall<Model, Command, System>>(step.index(), command, system));
        },
        step);
  }
  return calls;
}

template <class... Commands, class Model, class System>
RunContext ContextOf(const Model& initial, System& system, Caller caller) {
  RunContext context = {kCommandNames<Commands...>,
                        std::make_unique<ModelHolder<Model>>(initial),
                        nullptr,
                        const_cast<std::remove_const_t<System>*>(__builtin_addressof(system)),
                        caller,
                        CONFUTE_INTERNAL_UNWINDING};
  if constexpr (HasInvariant<Model, Model, System>()) {
    context.holds_invariant = [](const AnyModel& model, void* erased) {
      return Passes(
          [&] { return ModelHolder<Model>::Of(model).Invariant(*static_cast<System*>(erased)); });
    };
  }
  return context;
}

}  // namespace confute::internal
