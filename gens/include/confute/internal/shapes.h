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

// The types that std::cmp_less and the like accept.
template <class T>
concept PlainInteger =
    std::integral<T> && !std::same_as<T, bool> && !Character<T> && sizeof(T) <= 8;

#if defined(__SIZEOF_INT128__)
__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;
template <class T>
concept WideInteger = OneOfTypes<T, Int128, Uint128>;
#else
template <class T>
concept WideInteger = false;
#endif

template <class T>
concept Integer = std::integral<T> || WideInteger<T>;

template <class T>
concept Byte = OneOfTypes<T, char, uint8_t, std::byte>;

template <class T>
concept CString = OneOfTypes<T, char*, const char*>;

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
concept WideStringLike =
    Range<T> && Character<typename T::value_type> && !StringLike<T> && requires {
  typename T::traits_type;
};

// A string_view, or a span whose size is not part of its type.
template <class T>
concept View = Range<T> && std::is_trivially_copyable_v<T> && std::is_default_constructible_v<T> &&
               !std::is_aggregate_v<T> &&
               requires(std::remove_cv_t<typename T::value_type> * first, size_t size) {
  T(first, size);
}
&&(
    requires(T view) { view.remove_prefix(0); } || requires(T view) { view.subspan(0); });

template <class T>
concept ByteContainer = Range<T> && Byte<typename T::value_type> &&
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

// Its order of iteration may differ from one process to the next.
template <class T>
concept Unordered = KeyedContainer<T> && requires {
  typename T::hasher;
};

// A stack or queue.
template <class T>
concept Adaptor = requires(T adaptor) {
  typename T::container_type;
  adaptor.pop();
};

template <class T>
concept Valarray = requires(const T& values) {
  values.cshift(0);
};

// This excludes a range of its own type, such as std::filesystem::path, which has no leaves.
template <class T>
concept Collection = Adaptor<T> || Valarray<T> ||
    (Range<T> &&
     !std::same_as<std::remove_cvref_t<decltype(*std::declval<const T&>().begin())>, T> &&
     requires { typename T::value_type; });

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

template <class T>
concept DurationLike = requires(const T& duration) {
  T::period::den;
  duration.count();
};

template <class T>
concept TimePointLike = requires(const T& time) {
  { time.time_since_epoch() } -> DurationLike;
};

template <class T>
concept BitsetLike = requires(const T& bits) {
  bits.to_ullong();
  bits.test(0);
};

template <class T>
concept ComplexLike = requires(const T& number) {
  T(number.real(), number.imag());
  typename T::value_type;
};

template <class T>
inline constexpr bool kWrapsSignature = false;
template <template <class> class Wrapper, class Result, class... Arguments>
inline constexpr bool kWrapsSignature<Wrapper<Result(Arguments...)>> = true;

// A std::function, or the like.
template <class T>
concept FunctionLike = kWrapsSignature<T>;

// std::is_copy_constructible is true for any container, so this also checks the elements.
template <class T>
constexpr bool IsDeepCopyable() {
  if constexpr (Collection<T> && std::is_copy_constructible_v<T>) {
    return IsDeepCopyable<typename T::value_type>();
  } else {
    return std::is_copy_constructible_v<T>;
  }
}
template <class T>
concept DeepCopyable = IsDeepCopyable<T>();

}  // namespace confute::internal
