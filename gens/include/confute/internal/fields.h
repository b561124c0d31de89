// The fields of a plain struct, with their names, found without any help from the struct.
#pragma once

#include <confute/internal/attributes.h>
#include <confute/internal/names.h>

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>

namespace confute::internal {

inline constexpr size_t kMaxFields = 32;

// Converts to the type of any field.
struct AnyField {
  template <class T>
  operator T() const;  // NOLINT(google-explicit-constructor)
};

template <class T, size_t... kIndices>
constexpr bool TakesInitializers(std::index_sequence<kIndices...> /*indices*/) {
  return requires { T{(void(kIndices), AnyField())...}; };
}

// The most initializers that T takes. Fewer may not do, if a field has no default.
template <class T, size_t kCount = 0>
constexpr size_t CountFields() {
  if constexpr (kCount > kMaxFields) {
    return kCount;
  } else if constexpr (TakesInitializers<T>(std::make_index_sequence<kCount>()) &&
                       !TakesInitializers<T>(std::make_index_sequence<kCount + 1>())) {
    return kCount;
  } else {
    return CountFields<T, kCount + 1>();
  }
}

template <class T>
inline constexpr size_t kFieldCount = CountFields<T>();

// Converts only to the bases of `Derived`.
template <class Derived>
struct AnyBase {
  template <class T>
  requires(std::is_base_of_v<T, Derived> && !std::is_same_v<T, Derived>) operator T()
      const;  // NOLINT(google-explicit-constructor)
};

template <class T, size_t... kRest>
constexpr bool HasBase(std::index_sequence<kRest...> /*rest*/) {
  return requires { T{AnyBase<T>(), (void(kRest), AnyField())...}; };
}

// Whether T is a union or struct whose members belong to the struct around it.
template <class T>
constexpr bool IsAnonymous() {
  const std::string_view name = TypeName<T>();
  return name.find("(anonymous union") != name.npos ||
         name.find("(anonymous struct") != name.npos || name.ends_with("<unnamed union>") ||
         name.ends_with("<unnamed struct>");
}

struct AnyAnonymous {
  template <class T>
  requires(IsAnonymous<T>()) operator T() const;  // NOLINT(google-explicit-constructor)
};

template <class T, size_t... kBefore, size_t... kAfter>
constexpr bool IsAnonymousField(std::index_sequence<kBefore...> /*before*/,
                                std::index_sequence<kAfter...> /*after*/) {
  return requires {
    T{(void(kBefore), AnyField())..., AnyAnonymous(), (void(kAfter), AnyField())...};
  };
}

struct AnyReference {
  template <class T>
  operator T&() const;  // NOLINT(google-explicit-constructor)
};

// Counting stops short at a field that needs no initializer and refuses an AnyField: a reference
// with a default, or an array of no size.
template <class T, size_t... kCounted>
constexpr bool HasUncountedField(std::index_sequence<kCounted...> /*counted*/) {
  return requires { T{(void(kCounted), AnyField())..., AnyReference()}; }
  || requires { T{(void(kCounted), AnyField())..., {}}; };
}

// An array takes several initializers, unless they have braces of their own.
template <class T, size_t... kBefore, size_t... kAfter>
constexpr bool IsSingleField(std::index_sequence<kBefore...> /*before*/,
                             std::index_sequence<kAfter...> /*after*/) {
  return requires { T{(void(kBefore), AnyField())..., {}, (void(kAfter), AnyField())...}; }
  || requires { T{(void(kBefore), AnyField())..., {AnyField()}, (void(kAfter), AnyField())...}; };
}

template <class T, size_t kIndex, size_t kCount>
constexpr bool CanBindField() {
  constexpr auto kBefore = std::make_index_sequence<kIndex>();
  constexpr auto kAfter = std::make_index_sequence<kCount - 1 - kIndex>();
  return IsSingleField<T>(kBefore, kAfter) && !IsAnonymousField<T>(kBefore, kAfter);
}

// A structured binding that does not suit its struct is an error that cannot be caught.
template <class T, size_t... kIndices>
constexpr bool CanBindFields(std::index_sequence<kIndices...> /*indices*/) {
  constexpr size_t kCount = sizeof...(kIndices);
  if constexpr (kCount > kMaxFields || HasUncountedField<T>(std::make_index_sequence<kCount>())) {
    return false;
  } else if constexpr (kCount == 0) {
    return true;
  } else {
    return !HasBase<T>(std::make_index_sequence<kCount - 1>()) &&
           (CanBindField<T, kIndices, kCount>() && ...);
  }
}

// Calls `visit` with all the fields of `object`.
template <class T, class Visitor>
CONFUTE_INTERNAL_UNALIGNED constexpr decltype(auto) VisitFields(T& object, Visitor visit) {
  constexpr size_t kCount = kFieldCount<std::remove_const_t<T>>;
#define CONFUTE_INTERNAL_FIELDS(count, ...) \
  else if constexpr (kCount == count) {     \
    auto& [__VA_ARGS__] = object;           \
    return visit(__VA_ARGS__);              \
  }
  // clang-format off
  if constexpr (kCount == 0) return visit();
  CONFUTE_INTERNAL_FIELDS(1, f0)
  CONFUTE_INTERNAL_FIELDS(2, f0, f1)
  CONFUTE_INTERNAL_FIELDS(3, f0, f1, f2)
  CONFUTE_INTERNAL_FIELDS(4, f0, f1, f2, f3)
  CONFUTE_INTERNAL_FIELDS(5, f0, f1, f2, f3, f4)
  CONFUTE_INTERNAL_FIELDS(6, f0, f1, f2, f3, f4, f5)
  CONFUTE_INTERNAL_FIELDS(7, f0, f1, f2, f3, f4, f5, f6)
  CONFUTE_INTERNAL_FIELDS(8, f0, f1, f2, f3, f4, f5, f6, f7)
  CONFUTE_INTERNAL_FIELDS(9, f0, f1, f2, f3, f4, f5, f6, f7, f8)
  CONFUTE_INTERNAL_FIELDS(10, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9)
  CONFUTE_INTERNAL_FIELDS(11, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10)
  CONFUTE_INTERNAL_FIELDS(12, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11)
  CONFUTE_INTERNAL_FIELDS(13, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12)
  CONFUTE_INTERNAL_FIELDS(14, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13)
  CONFUTE_INTERNAL_FIELDS(15, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14)
  CONFUTE_INTERNAL_FIELDS(16, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15)
  CONFUTE_INTERNAL_FIELDS(17, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16)
  CONFUTE_INTERNAL_FIELDS(18, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16, f17)
  CONFUTE_INTERNAL_FIELDS(19, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16, f17, f18)
  CONFUTE_INTERNAL_FIELDS(20, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16, f17, f18, f19)
  CONFUTE_INTERNAL_FIELDS(21, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16, f17, f18, f19, f20)
  CONFUTE_INTERNAL_FIELDS(22, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16, f17, f18, f19, f20, f21)
  CONFUTE_INTERNAL_FIELDS(23, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16, f17, f18, f19, f20, f21, f22)
  CONFUTE_INTERNAL_FIELDS(24, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16, f17, f18, f19, f20, f21, f22, f23)
  CONFUTE_INTERNAL_FIELDS(25, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16, f17, f18, f19, f20, f21, f22, f23, f24)
  CONFUTE_INTERNAL_FIELDS(26, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16, f17, f18, f19, f20, f21, f22, f23, f24, f25)
  CONFUTE_INTERNAL_FIELDS(27, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16, f17, f18, f19, f20, f21, f22, f23, f24, f25, f26)
  CONFUTE_INTERNAL_FIELDS(28, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16, f17, f18, f19, f20, f21, f22, f23, f24, f25, f26, f27)
  CONFUTE_INTERNAL_FIELDS(29, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16, f17, f18, f19, f20, f21, f22, f23, f24, f25, f26, f27, f28)
  CONFUTE_INTERNAL_FIELDS(30, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16, f17, f18, f19, f20, f21, f22, f23, f24, f25, f26, f27, f28, f29)
  CONFUTE_INTERNAL_FIELDS(31, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16, f17, f18, f19, f20, f21, f22, f23, f24, f25, f26, f27, f28, f29, f30)
  CONFUTE_INTERNAL_FIELDS(32, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16, f17, f18, f19, f20, f21, f22, f23, f24, f25, f26, f27, f28, f29, f30, f31)
  // clang-format on
#undef CONFUTE_INTERNAL_FIELDS
}

// Room for a T that is never made. Only the addresses of its fields are used, at compile time.
template <class T>
union Phantom {
  constexpr Phantom() : nothing() {}
  ~Phantom() {}  // NOLINT(modernize-use-equals-default): that would be deleted.

  char nothing;
  T value;
};
// Not constexpr, which clang refuses if T holds a std::map or the like.
template <class T>
inline const Phantom<T> kPhantom;

template <class Pointer>
struct Address {
  Pointer pointer;
};

template <size_t kIndex, class First, class... Rest>
constexpr auto AddressOfNth(First& first, Rest&... rest) {
  if constexpr (kIndex == 0) {
    return Address<First*>{__builtin_addressof(first)};
  } else {
    return AddressOfNth<kIndex - 1>(rest...);
  }
}

template <class T, size_t kIndex>
constexpr auto AddressOfField() {
  return VisitFields(kPhantom<T>.value,
                     [](auto&... fields) { return AddressOfNth<kIndex>(fields...); });
}

template <class T, size_t kIndex>
using FieldType = std::remove_cvref_t<decltype(*AddressOfField<T, kIndex>().pointer)>;

template <auto kAddress>
constexpr const char* SignatureOfAddress() {
  return __PRETTY_FUNCTION__;
}

// The field's name is the last identifier in the spelling of its address.
constexpr std::string_view LastIdentifier(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(")]} ") + 1);
  return text.substr(text.find_last_of(".:>") + 1);
}

template <class T, size_t kIndex>
inline constexpr std::string_view kFieldName =
    LastIdentifier(SignatureOfAddress<AddressOfField<T, kIndex>()>());

// A bit-field has no address.
template <class T, size_t... kIndices>
constexpr bool CanNameFields(std::index_sequence<kIndices...> /*indices*/) {
  return (requires { SignatureOfAddress<AddressOfField<T, kIndices>()>(); } && ...);
}

// A struct of public fields, with no constructor, base, C array, bit-field, reference or anonymous
// union.
template <class T>
concept PlainStruct = std::is_class_v<T> && std::is_aggregate_v<T> &&
    CanBindFields<T>(std::make_index_sequence<kFieldCount<T>>()) &&
    CanNameFields<T>(std::make_index_sequence<kFieldCount<T>>());

}  // namespace confute::internal
