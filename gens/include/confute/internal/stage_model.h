// Declares states and events with their types erased, so that stages are compiled only once.
#pragma once

#include <confute/internal/fingerprint.h>
#include <confute/source.h>

#include <any>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace confute::internal {

// There is one for each type, so its address identifies the type.
struct StateKind {
  std::string_view name;
  std::optional<uint64_t> (*fingerprint)(const std::any& state);
  // Empty if the type has no Region().
  std::optional<uint64_t> (*region)(const std::any& state);
};

template <class State>
std::optional<uint64_t> FingerprintOfHeld(const std::any& state) {
  return FingerprintOf(*std::any_cast<State>(&state));
}

template <class State>
std::optional<uint64_t> RegionOfHeld([[maybe_unused]] const std::any& state) {
  if constexpr (requires(State & typed) { typed.Region(); }) {
    const std::optional<uint64_t> region = FingerprintOf(std::any_cast<State>(&state)->Region());
    if (!region) ReportMisuse("Region() must return numbers, text, or containers of them");
    return region;
  } else {
    return std::nullopt;
  }
}

template <class State>
inline constexpr StateKind kStateKind = {TypeName<State>(), &FingerprintOfHeld<State>,
                                         &RegionOfHeld<State>};

// There is one for each type of event, so its address identifies the type.
struct EventKind {
  std::string_view name;
  uint32_t type;
  std::span<const Label> fields;
};

// A bit for each field of an event.
using FieldMask = uint64_t;
inline constexpr FieldMask kEveryField = UINT64_MAX;

// Finds the fields of one event by their addresses.
class EventFields {
 public:
  EventFields(const EventKind& kind, const void* const* addresses, FieldMask free_fields = 0)
      : kind_(kind), addresses_(addresses), free_fields_(free_fields) {}

  // Both report misuse if `field` is not one of them.
  size_t IndexOf(const void* field) const;
  const Label* NameIfFree(const void* field) const;

 private:
  const EventKind& kind_;
  const void* const* addresses_;
  FieldMask free_fields_;
};

struct Rule {
  std::string name;
  // Returns why the event is invalid, or null if it is valid.
  std::function<const char*(const void* state, const void* event)> check;
};

// Says why an event was invalid. `rule` is null if the event was valid and has been applied.
struct Refusal {
  const char* rule = nullptr;  // Empty for the event's own precondition.
  const char* reason = "";
};

struct EventContext {
  Source& source;
  std::any& state;
  const std::any& prototype;  // If it is empty, the event starts with its defaults.
  FieldMask free_fields;
  std::span<const Rule> rules;
  Printer* printer;  // Gets the event, unless it is null.
};

struct EventStep {
  const EventKind* kind;
  // Draws the free fields, and applies the event if it is valid.
  Refusal (*apply)(const EventContext& context);
};

struct StageModel {
  const StateKind* state;
  std::span<const EventStep> events;
  std::vector<Rule> rules;
};

struct Conversion {
  const StateKind* from;
  const StateKind* to;
  std::function<std::any(std::any&& state)> convert;
};

template <class From, class Function>
Conversion MakeConversion(Function function) {
  using To = std::remove_cvref_t<std::invoke_result_t<const Function&, From>>;
  static_assert(std::is_copy_constructible_v<To>, "A conversion must return a copyable value.");
  return {&kStateKind<From>, &kStateKind<To>, [function = std::move(function)](std::any&& state) {
            return std::any(std::in_place_type<To>,
                            std::invoke(function, std::move(*std::any_cast<From>(&state))));
          }};
}

}  // namespace confute::internal
