// The default generator of a type, which is also what a property's parameter gets.
#pragma once

#include <confute/gen/combinators.h>
#include <confute/gen/containers.h>
#include <confute/gen/numbers.h>
#include <confute/gen/strings.h>
#include <confute/internal/fields.h>
#include <confute/internal/shapes.h>
#include <confute/source.h>

#include <limits>
#include <optional>
#include <utility>
#include <variant>

namespace confute {
namespace internal {

// It holds nothing and looks at T only when it draws, so T may contain itself.
template <class T>
struct AnyGenerator : NodeGenerator<AnyGenerator<T>, T> {
  CONFUTE_INTERNAL_UNCOVERED_INLINE static T DrawNode(Source& source, Tag tag);
};

template <class T>
CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawAnyOptional(Source& source, Tag tag) {
  const bool has_value = ChooserOf(source).OpenAlternative(tag, 2, /*site=*/0) == 1;
  const SpanCloser closer(ChooserOf(source));
  if (!has_value) return T();
  return T(std::in_place, source.Draw(AnyGenerator<typename T::value_type>()));
}

struct ByVariantIndex {
  template <class T, size_t kIndex, class Value>
  CONFUTE_INTERNAL_UNCOVERED_INLINE static T From(Value&& value) {
    return T(std::in_place_index<kIndex>, std::forward<Value>(value));
  }
};

template <class... Ts>
auto AnyVariant(const std::variant<Ts...>* /*type*/) {
  return OneOfGenerator<std::variant<Ts...>, ByVariantIndex, AnyGenerator<Ts>...>(
      AnyGenerator<Ts>()...);
}

template <class T, size_t... kIndices>
CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawAnyTuple([[maybe_unused]] Source& source,
                                                 std::index_sequence<kIndices...> /*indices*/) {
  return T{source.Draw(AnyGenerator<std::remove_cv_t<std::tuple_element_t<kIndices, T>>>())...};
}

template <class T, size_t kIndex>
inline constexpr Label kFieldLabel = ConstantLabel(kFieldName<T, kIndex>);

template <class T, size_t... kIndices>
CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawAnyStruct([[maybe_unused]] Source& source,
                                                  std::index_sequence<kIndices...> /*indices*/) {
  return T{source.Draw(kFieldLabel<T, kIndices>, AnyGenerator<FieldType<T, kIndices>>())...};
}

template <class T>
struct StoredElement {
  using Type = typename T::value_type;
};
template <MapLike T>
struct StoredElement<T> {
  using Type = std::pair<typename T::key_type, typename T::mapped_type>;
};

template <class T>
inline T AnyGenerator<T>::DrawNode(Source& source, Tag tag) {
  using Limits = std::numeric_limits<T>;
  if constexpr (std::is_same_v<T, char>) {
    return CharGenerator::DrawNode(source, tag);
  } else if constexpr (std::is_integral_v<T> && sizeof(T) <= 8) {
    static constexpr IntegerGenerator<T> kAll(Limits::min(), Limits::max());
    return kAll.DrawNode(source, tag);
  } else if constexpr (std::is_floating_point_v<T>) {
    static constexpr FloatGenerator<T> kAll(-Limits::infinity(), Limits::infinity(), true);
    return kAll.DrawNode(source, tag);
  } else if constexpr (ByteContainer<T>) {
    static constexpr StringGenerator<T> kAll({.size = {}, .is_text = StringLike<T>});
    return kAll.DrawNode(source, tag);
  } else if constexpr (Sequence<T> || KeyedContainer<T>) {
    using Element = AnyGenerator<typename StoredElement<T>::Type>;
    return ContainerGenerator<T, Element>({}, {}).DrawNode(source, tag);
  } else if constexpr (OptionalLike<T>) {
    return DrawAnyOptional<T>(source, tag);
  } else if constexpr (VariantLike<T>) {
    return AnyVariant(static_cast<const T*>(nullptr)).DrawNode(source, tag);
  } else {
    ChooserOf(source).OpenGroup(tag);
    const SpanCloser closer(ChooserOf(source));
    if constexpr (TupleLike<T>) {
      return DrawAnyTuple<T>(source, std::make_index_sequence<std::tuple_size_v<T>>());
    } else if constexpr (PlainStruct<T>) {
      return DrawAnyStruct<T>(source, std::make_index_sequence<kFieldCount<T>>());
    } else {
      static_assert(kNever<T>,
                    "This type has no default generator; give it one with With<\"name\">(...), or "
                    "write a function T(confute::Source&).");
    }
  }
}

}  // namespace internal

namespace gen {

// Every value of T: a number, bool, string, container, optional, variant, tuple or plain struct,
// nested in any way. Floats include the infinities and NaN, and strings hold any bytes.
template <class T>
constexpr internal::AnyGenerator<T> Any() {
  return {};
}

}  // namespace gen
}  // namespace confute
