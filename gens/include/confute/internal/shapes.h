// Recognizes standard types by their shape, so that their headers need not be included and other
// libraries' versions of them work too.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>

namespace confute::internal {

template <class T>
inline constexpr bool kNever = false;

template <class T, class... Options>
concept OneOfTypes = (std::same_as<T, Options> || ...);

template <class T>
concept Character = OneOfTypes<T, char, wchar_t, char8_t, char16_t, char32_t>;

// What the standard's integer comparisons accept.
template <class T>
concept PlainInteger =
    std::integral<T> && !std::same_as<T, bool> && !Character<T> && sizeof(T) <= 8;

template <class T>
concept Range = requires(const T& range) {
  *range.begin();
  range.begin() != range.end();
};

template <class T>
concept StringLike = std::is_class_v<T> && requires(const T& text) {
  typename T::traits_type;
  { text.data() } -> std::same_as<const char*>;
  text.size();
};

template <class T>
concept ByteContainer = Range<T> && OneOfTypes<typename T::value_type, char, uint8_t> &&
    requires(T bytes, const typename T::value_type* data) {
  bytes.assign(data, data);
};

template <class T>
concept KeyedContainer = Range<T> && requires {
  typename T::key_type;
};

template <class T>
concept MapLike = KeyedContainer<T> && requires {
  typename T::mapped_type;
};

template <class T>
concept Sequence = Range<T> && requires(T sequence, typename T::value_type element) {
  sequence.push_back(std::move(element));
};

template <class T>
concept OptionalLike = requires(T optional) {
  typename T::value_type;
  optional.has_value();
  optional.reset();
  *optional;
};

template <class T>
concept VariantLike = requires {
  std::variant_size<T>::value;
};

template <class T>
concept TupleLike = requires {
  std::tuple_size<T>::value;
};

template <class T>
concept SmartPointer = requires(const T& pointer) {
  { pointer.get() } -> std::same_as<typename T::element_type*>;
};

}  // namespace confute::internal
