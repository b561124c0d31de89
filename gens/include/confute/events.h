// Defines the events that change the state of a stage. An event is a plain struct:
//
//   struct Withdraw {
//     int amount = 1;
//     void Fill(confute::FreeFields& free, const Account& account) {
//       free.Draw(amount, gen::Integers(1, 100));
//     }
//     confute::Validity Precondition(const Account& account) const {
//       return amount <= account.balance ? true : confute::Invalid("the money is not there");
//     }
//     void Apply(Account& account) const { account.balance -= amount; }
//   };
//   using Banking = confute::Events<Account, Deposit, Withdraw>;
#pragma once

#include <confute/confute.h>
#include <confute/internal/stage_model.h>

#include <any>
#include <array>
#include <concepts>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace confute {

// Whether an event may happen and, if it may not, why.
class Validity {
 public:
  template <std::same_as<bool> Bool>
  Validity(Bool is_valid)  // NOLINT(google-explicit-constructor)
      : reason_(is_valid ? nullptr : "") {}

  explicit operator bool() const { return reason_ == nullptr; }
  // Null if the event is valid, and empty if no reason was given.
  const char* reason() const { return reason_; }

 private:
  template <size_t kSize>
  friend Validity Invalid(const char (&reason)[kSize]);

  const char* reason_;
};

// The reason must be a string literal, since rejections are counted by its address.
template <size_t kSize>
Validity Invalid(const char (&reason)[kSize]) {
  Validity validity = false;
  validity.reason_ = reason;
  return validity;
}

namespace internal {
template <class State, class E>
void FillEvent(E& event, const State& state, Source& source, FieldMask free_fields);
}  // namespace internal

// Draws the fields of an event that its script leaves to the search.
class FreeFields {
 public:
  // `field` is one of the event's own. It stays as it is unless it is free.
  template <class T, Generator G>
  CONFUTE_INTERNAL_UNCOVERED void Draw(T& field, const G& generator) {
    if (const internal::Label* name = fields_.NameIfFree(__builtin_addressof(field)))
      field = source_.Draw(*name, internal::Converted<T>(generator));
  }

  template <class T>
  CONFUTE_INTERNAL_UNCOVERED void Draw(T& field) {
    Draw(field, gen::Any<T>());
  }

 private:
  template <class State, class E>
  friend void internal::FillEvent(E&, const State&, Source&, internal::FieldMask);

  FreeFields(Source& source, const internal::EventFields& fields)
      : source_(source), fields_(fields) {}

  Source& source_;
  const internal::EventFields& fields_;
};

namespace internal {

template <class E, size_t... kIndices>
constexpr std::array<Label, sizeof...(kIndices)> LabelsOfFields(
    std::index_sequence<kIndices...> /*indices*/) {
  return {ConstantLabel(kFieldName<E, kIndices>)...};
}

template <class E>
inline constexpr auto kFieldLabels = LabelsOfFields<E>(std::make_index_sequence<kFieldCount<E>>());

template <class E>
inline constexpr EventKind kEventKind = {ShortName(TypeName<E>()), kTypeId<E>, kFieldLabels<E>};

template <class E>
std::array<const void*, kFieldCount<E>> AddressesOfFields(const E& event) {
  return VisitFields(event, [](const auto&... fields) {
    return std::array<const void*, kFieldCount<E>>{__builtin_addressof(fields)...};
  });
}

// Rejects an Apply that also accepts a temporary, since it takes the state by value or as const.
template <class E, class State>
concept ChangesInPlace = requires(const E& event, State& state) {
  { event.Apply(state) } -> std::same_as<void>;
}
&&!requires(const E& event, State& state) { event.Apply(std::move(state)); };

template <class E, class State>
concept NamesAPrecondition = requires {
  &E::Precondition;
}
|| requires(E& event, State& state) { event.Precondition(state); };

template <class E>
concept NamesAFill = requires {
  &E::Fill;
}
|| requires { &E::Draw; };

template <class State, class E>
constexpr void CheckEvent() {
  static_assert(PlainStruct<E>, "An event must be a plain struct.");
  static_assert(ChangesInPlace<E, State>,
                "An event needs `void Apply(State&) const`, which changes the state in place.");
  static_assert(
      !NamesAPrecondition<E, State> ||
          requires(const E& event, const State& state) { Validity(event.Precondition(state)); },
      "An event's Precondition must be const, take `const State&`, and return bool or Validity.");
  static_assert(
      !NamesAFill<E> ||
          requires(E & event, FreeFields & free, const State& state) { event.Fill(free, state); },
      "An event draws its fields in `void Fill(confute::FreeFields&, const State&)`.");
}

template <class State, class E>
void FillEvent(E& event, const State& state, Source& source, FieldMask free_fields) {
  const auto addresses = AddressesOfFields(event);
  const EventFields fields(kEventKind<E>, addresses.data(), free_fields);
  FreeFields free(source, fields);
  if constexpr (requires { event.Fill(free, state); }) {
    event.Fill(free, state);
  } else {
    VisitFields(event, [&](auto&... each) { (free.Draw(each), ...); });
  }
}

template <class State, class Event, class E>
Refusal ApplyEvent(const EventContext& context) {
  State& state = *std::any_cast<State>(&context.state);
  E event = context.prototype.has_value() ? *std::any_cast<E>(&context.prototype) : E{};
  if (context.free_fields != 0)
    FillEvent(event, std::as_const(state), context.source, context.free_fields);
  if (context.printer != nullptr) PrintWithTypeName(event, *context.printer);
  if constexpr (requires { event.Precondition(std::as_const(state)); }) {
    if (const Validity validity = event.Precondition(std::as_const(state)); !validity)
      return {"", validity.reason()};
  }
  for (const Rule& rule : context.rules) {
    const Event held(std::in_place_type<E>, event);
    if (const char* reason = rule.check(&state, &held)) return {rule.name.c_str(), reason};
  }
  std::as_const(event).Apply(state);
  return {};
}

template <class State, class Event, class Test>
Rule MakeRule(std::string_view name, Test test) {
  static_assert(
      requires(const State& state, const Event& event) { Validity(test(state, event)); },
      "A rule takes the state and the variant of all events, and returns bool or Validity.");
  return {
      std::string(name), [test = std::move(test)](const void* state, const void* event) {
        return Validity(test(*static_cast<const State*>(state), *static_cast<const Event*>(event)))
            .reason();
      }};
}

struct ModelAccess {
  template <class AnyEvents>
  static const StageModel& Of(const AnyEvents& events) {
    return events.model_;
  }
};

}  // namespace internal

// The model of a stage: its state, and the events that change it.
template <class StateType, class... Es>
class Events {
 public:
  using State = StateType;
  using Event = std::variant<Es...>;

  Events() { (internal::CheckEvent<State, Es>(), ...); }

  // Returns these events with one more rule, which is called as `test(state, event)` before each.
  template <class Test>
  [[nodiscard]] Events Require(std::string_view name, Test test) const {
    Events stricter = *this;
    stricter.model_.rules.push_back(internal::MakeRule<State, Event>(name, std::move(test)));
    return stricter;
  }

 private:
  friend internal::ModelAccess;

  static constexpr internal::EventStep kSteps[] = {
      {&internal::kEventKind<Es>, &internal::ApplyEvent<State, Event, Es>}...};

  internal::StageModel model_ = {&internal::kStateKind<State>, kSteps, {}};
};

}  // namespace confute
