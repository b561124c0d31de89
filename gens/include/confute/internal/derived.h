// Finds the parts of a struct that has a base. Structured bindings cannot take it apart, so its
// parts are found by initializing it: first each base, then each field or element of an array.
#pragma once

#include <confute/internal/fields.h>
#include <confute/internal/printer.h>
#include <confute/internal/shapes.h>

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

namespace confute::internal {

inline constexpr size_t kMaxInitializers = 1024;

// Bisects, because a struct that accepts empty braces also accepts any number of initializers up to
// its maximum.
template <class T, size_t kTaken = 0, size_t kRefused = 2 * kMaxInitializers>
constexpr size_t CountInitializers() {
  constexpr size_t kMiddle = (kTaken + kRefused) / 2;
  constexpr size_t kTried = kMiddle < 2 * kTaken + 1 ? kMiddle : 2 * kTaken + 1;
  if constexpr (!requires { T{}; }) {
    return CountFields<T>();
  } else if constexpr (kTried == kTaken) {
    return kTaken;
  } else if constexpr (TakesInitializers<T>(std::make_index_sequence<kTried>())) {
    return CountInitializers<T, kTried, kRefused>();
  } else {
    return CountInitializers<T, kTaken, kTried>();
  }
}

template <class T>
inline constexpr size_t kInitializerCount = CountInitializers<T>();

template <class T>
using InitializerIndices = std::make_index_sequence<kInitializerCount<T>>;

// A struct of public bases and fields, with no constructor.
template <class T>
concept DerivedStruct =
    std::is_class_v<T> && std::is_aggregate_v<T> &&(kInitializerCount<T> > 0) &&
    (kInitializerCount<T> <= kMaxInitializers) && TakesInitializers<T>(InitializerIndices<T>()) &&
    HasBase<T>(std::make_index_sequence<kInitializerCount<T> - 1>()) &&
    !HasUncountedField<T>(InitializerIndices<T>());

// Converts only to an optional. The deleted conversion stops brace elision from using it for the
// first field of a nested struct.
struct AnyOptional {
  template <OptionalLike T>
  operator T() const;  // NOLINT(google-explicit-constructor)
  template <class T>
  requires std::is_aggregate_v<T>
  operator T() const = delete;  // NOLINT(google-explicit-constructor)
};

template <class T, size_t kIndex, size_t... kIndices>
constexpr bool IsOptionalAt(std::index_sequence<kIndices...> /*indices*/) {
  if constexpr (std::is_trivially_default_constructible_v<T>) {
    return false;
  } else {
    return requires { T{std::conditional_t<kIndices == kIndex, AnyOptional, AnyField>()...}; };
  }
}

template <class T, size_t kIndex>
inline constexpr bool kIsOptionalAt = IsOptionalAt<T, kIndex>(InitializerIndices<T>());

// An optional prefers its own constructor to a conversion operator, so for an optional part no
// conversion to other types is offered.
template <class Part, class T, bool kIsOptional>
concept PartOf = !std::is_same_v<Part, T> && (!kIsOptional || OptionalLike<Part>);

struct StructPart {
  size_t size;  // For a base, without the padding at its end that fields may take.
  size_t alignment;
  const void* (*as_base)(const void* object);  // Null for a field.
  bool (*holds_marker)(const void* part);
  void (*print)(const void* part, Printer& out);
  size_t offset = 0;
};

// Computes the parts' offsets as the ABI does, and checks them against a sample in which each part
// holds its MarkerValue. Returns no parts if they differ, as with bit-fields and packed fields.
std::vector<StructPart> PlaceParts(std::vector<StructPart> parts, const void* sample, size_t size,
                                   size_t alignment);

// A value by which a field is recognized in memory. An integer's does not fit a bit-field.
template <class T>
T MarkerValue() {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(-1);
  } else if constexpr (std::is_floating_point_v<T> || std::is_enum_v<T>) {
    return static_cast<T>(1);
  } else {
    return T();
  }
}

template <class T>
bool HoldsMarker([[maybe_unused]] const void* part) {
  if constexpr ((std::is_arithmetic_v<T> || std::is_enum_v<T>)&&sizeof(T) <= sizeof(double)) {
    const T mark = MarkerValue<T>();
    return __builtin_memcmp(part, &mark, sizeof(T)) == 0;
  }
  return true;
}

template <class Base>
size_t SizeAsBase() {
  struct Extended : Base {
    char first_own_byte;
  };
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
  return offsetof(Extended, first_own_byte);
#pragma GCC diagnostic pop
}

// Converts to any part of a T, giving it its MarkerValue and recording its type. `Printing`
// supplies the function that prints the part.
template <class T, class Printing, bool kIsOptional>
struct PartRecorder {
  template <class Part>
  requires(PartOf<Part, T, kIsOptional>&& std::is_default_constructible_v<Part>) operator Part()
      const {  // NOLINT(google-explicit-constructor)
    StructPart part = {sizeof(Part), alignof(Part), nullptr, &HoldsMarker<Part>,
                       &Printing::template PrintAt<Part>};
    if constexpr (std::is_class_v<Part> && std::is_convertible_v<T*, Part*>) {
      part.size = SizeAsBase<Part>();
      part.as_base = [](const void* object) -> const void* {
        return static_cast<const Part*>(static_cast<const T*>(object));
      };
    }
    parts->push_back(part);
    return MarkerValue<Part>();
  }

  std::vector<StructPart>* parts;
};

// Returns no parts if the layout cannot be determined.
template <class T, class Printing, size_t... kIndices>
std::vector<StructPart> FindParts(std::index_sequence<kIndices...> /*indices*/) {
  std::vector<StructPart> parts;
  if constexpr (requires { T{PartRecorder<T, Printing, kIsOptionalAt<T, kIndices>>{&parts}...}; }) {
    // The sample is never destroyed, since a destructor might act on the marker values.
    alignas(T) static char room[sizeof(T)];
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-braces"
    const T* sample =
        ::new (room) T{PartRecorder<T, Printing, kIsOptionalAt<T, kIndices>>{&parts}...};
#pragma GCC diagnostic pop
    return PlaceParts(std::move(parts), sample, sizeof(T), alignof(T));
  }
  return {};
}

}  // namespace confute::internal
