// The states, events, rules and conversions that a strategy file may name, with their types erased.
#pragma once

#include <confute/events.h>

#include <any>
#include <cstdint>
#include <limits>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace confute::internal {

// A field's value, in the member that suits its form.
struct FieldValue {
  uint64_t whole = 0;
  double real = 0;
  std::string text{};
};

struct FieldSpec {
  enum class Form : uint8_t { kUnwritable, kBool, kInteger, kFloat, kDouble, kEnum, kText };

  Form form = Form::kUnwritable;
  void (*set)(std::any& event, const FieldValue& value) = nullptr;
  int64_t lo = 0;  // The range of an integer field.
  uint64_t hi = 0;
  Enumerators enumerators{};
};

struct EventSpec {
  const EventKind* kind;
  std::any defaults;
  std::vector<FieldSpec> fields;
};

template <class E, size_t kIndex>
void SetField(std::any& event, const FieldValue& value) {
  using T = FieldType<E, kIndex>;
  T& field = *VisitFields(*std::any_cast<E>(&event), [](auto&... fields) {
                return AddressOfNth<kIndex>(fields...);
              }).pointer;
  if constexpr (std::is_same_v<T, std::string>) {
    field = value.text;
  } else if constexpr (std::is_floating_point_v<T>) {
    field = static_cast<T>(value.real);
  } else {
    field = static_cast<T>(value.whole);
  }
}

template <class E, size_t kIndex>
FieldSpec SpecOfField() {
  using T = FieldType<E, kIndex>;
  using Form = FieldSpec::Form;
  if constexpr (std::is_same_v<T, bool>) {
    return {Form::kBool, &SetField<E, kIndex>};
  } else if constexpr (PlainInteger<T>) {
    return {Form::kInteger, &SetField<E, kIndex>, std::numeric_limits<T>::min(),
            std::numeric_limits<T>::max()};
  } else if constexpr (std::is_floating_point_v<T>) {
    return {std::is_same_v<T, float> ? Form::kFloat : Form::kDouble, &SetField<E, kIndex>};
  } else if constexpr (std::is_enum_v<T>) {
    return {.form = Form::kEnum, .set = &SetField<E, kIndex>, .enumerators = EnumeratorsOf<T>()};
  } else if constexpr (std::is_same_v<T, std::string>) {
    return {Form::kText, &SetField<E, kIndex>};
  } else {
    return {};
  }
}

template <class E, size_t... kIndices>
EventSpec SpecOfEvent(std::index_sequence<kIndices...> /*fields*/) {
  return {&kEventKind<E>, E{}, {SpecOfField<E, kIndices>()...}};
}

struct Catalog {
  struct State {
    std::string name;
    const StateKind* kind;
    std::any value;
  };
  struct Run {
    std::string name;
    StageModel model;
    std::vector<EventSpec> events;
  };
  struct NamedRule {
    std::string name;
    const EventStep* events;  // Identifies the set of events that the rule applies to.
    Rule rule;
  };
  struct NamedConversion {
    std::string name;
    Conversion conversion;
  };

  std::vector<State> states;
  std::vector<Run> runs;
  std::vector<NamedRule> rules;
  std::vector<NamedConversion> conversions;
};

}  // namespace confute::internal
