// Finds the fields of a plain struct, and their names, with no macro or annotation in the struct.
// It counts them by testing which initializers compile, and reads them by structured bindings.
#pragma once

#include <confute/internal/attributes.h>
#include <confute/internal/names.h>

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>

namespace confute::internal {

inline constexpr size_t kMaxFields = 64;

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

template <class T, size_t... kBefore, size_t... kAfter>
constexpr bool TakesBraces(std::index_sequence<kBefore...> /*before*/,
                           std::index_sequence<kAfter...> /*after*/) {
  // The second test would copy a container, which is an error if its elements cannot be.
  if constexpr (requires {
                  T{(void(kBefore), AnyField())..., {}, (void(kAfter), AnyField())...};
                }) {
    return true;
  } else {
    return requires {
      T{(void(kBefore), AnyField())..., {AnyField()}, (void(kAfter), AnyField())...};
    };
  }
}

// Whether this initializer is a whole field and not an element of an array. Braces in its place
// would take the whole array, and so leave room for fewer initializers after it. Some classes
// accept no braces at all, and count as single fields.
template <class T, class Before, size_t... kAfter>
constexpr bool IsSingleField([[maybe_unused]] Before before, std::index_sequence<kAfter...> after) {
  if constexpr (TakesBraces<T>(Before(), decltype(after)())) {
    return true;
  } else {
    return !(TakesBraces<T>(before, std::make_index_sequence<kAfter>()) || ...);
  }
}

template <class T, size_t kIndex, size_t kCount>
constexpr bool CanBindField() {
  constexpr auto kBefore = std::make_index_sequence<kIndex>();
  constexpr auto kAfter = std::make_index_sequence<kCount - 1 - kIndex>();
  return IsSingleField<T>(kBefore, kAfter) && !IsAnonymousField<T>(kBefore, kAfter);
}

// A structured binding of the wrong size is a hard error, so this checks the struct beforehand.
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

// Whether T takes this many empty braces, and then a `Next` unless that is void.
template <class T, size_t kCount, class Next = void>
constexpr bool TakesEmptyBraces() {
#define CONFUTE_INTERNAL_BRACES(count, ...)       \
  else if constexpr (kCount == count) {           \
    if constexpr (std::is_void_v<Next>) {         \
      return requires { T{__VA_ARGS__}; };        \
    } else {                                      \
      return requires { T{__VA_ARGS__ Next()}; }; \
    }                                             \
  }
  // clang-format off
#define CONFUTE_INTERNAL_FOUR(count, ...)                 \
  CONFUTE_INTERNAL_BRACES(count, __VA_ARGS__)             \
  CONFUTE_INTERNAL_BRACES(count + 1, __VA_ARGS__ {},)     \
  CONFUTE_INTERNAL_BRACES(count + 2, __VA_ARGS__ {}, {},) \
  CONFUTE_INTERNAL_BRACES(count + 3, __VA_ARGS__ {}, {}, {},)
#define CONFUTE_INTERNAL_RUN {}, {}, {}, {},
#define CONFUTE_INTERNAL_SIXTEEN(count, ...)                                              \
  CONFUTE_INTERNAL_FOUR(count, __VA_ARGS__)                                               \
  CONFUTE_INTERNAL_FOUR(count + 4, __VA_ARGS__ CONFUTE_INTERNAL_RUN)                      \
  CONFUTE_INTERNAL_FOUR(count + 8, __VA_ARGS__ CONFUTE_INTERNAL_RUN CONFUTE_INTERNAL_RUN) \
  CONFUTE_INTERNAL_FOUR(count + 12, __VA_ARGS__ CONFUTE_INTERNAL_RUN CONFUTE_INTERNAL_RUN CONFUTE_INTERNAL_RUN)
#define CONFUTE_INTERNAL_ROW CONFUTE_INTERNAL_RUN CONFUTE_INTERNAL_RUN CONFUTE_INTERNAL_RUN CONFUTE_INTERNAL_RUN
  if constexpr (kCount > kMaxFields + 1) return false;
  CONFUTE_INTERNAL_SIXTEEN(0, )
  CONFUTE_INTERNAL_SIXTEEN(16, CONFUTE_INTERNAL_ROW)
  CONFUTE_INTERNAL_SIXTEEN(32, CONFUTE_INTERNAL_ROW CONFUTE_INTERNAL_ROW)
  CONFUTE_INTERNAL_SIXTEEN(48, CONFUTE_INTERNAL_ROW CONFUTE_INTERNAL_ROW CONFUTE_INTERNAL_ROW)
  CONFUTE_INTERNAL_FOUR(64, CONFUTE_INTERNAL_ROW CONFUTE_INTERNAL_ROW CONFUTE_INTERNAL_ROW CONFUTE_INTERNAL_ROW)
#undef CONFUTE_INTERNAL_ROW
#undef CONFUTE_INTERNAL_SIXTEEN
#undef CONFUTE_INTERNAL_RUN
#undef CONFUTE_INTERNAL_FOUR
  // clang-format on
#undef CONFUTE_INTERNAL_BRACES
}

inline constexpr size_t kUnbindable = kMaxFields + 1;

// Counts the fields of a struct that has arrays. An array of any size takes one pair of empty
// braces, but this works only if every other field accepts them too.
template <class T, size_t kCount = 0>
constexpr size_t CountBracedFields() {
  if constexpr (kCount > kMaxFields || !TakesEmptyBraces<T, kCount>()) {
    return kUnbindable;
  } else if constexpr (TakesEmptyBraces<T, kCount, AnyField>()) {
    if constexpr (TakesEmptyBraces<T, kCount, AnyAnonymous>() ||
                  (kCount == 0 && TakesEmptyBraces<T, 0, AnyBase<T>>())) {
      return kUnbindable;
    } else {
      return CountBracedFields<T, kCount + 1>();
    }
  } else {
    return TakesEmptyBraces<T, kCount + 1>() || TakesEmptyBraces<T, kCount, AnyReference>()
               ? kUnbindable
               : kCount;
  }
}

template <class T>
constexpr size_t CountBindableFields() {
  if constexpr (CanBindFields<T>(std::make_index_sequence<CountFields<T>()>())) {
    return CountFields<T>();
  } else {
    return CountBracedFields<T>();
  }
}

template <class T>
inline constexpr size_t kFieldCount = CountBindableFields<T>();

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
#define CONFUTE_INTERNAL_ROW(p) p##0, p##1, p##2, p##3, p##4, p##5, p##6, p##7,
#define CONFUTE_INTERNAL_EIGHT(before, p, ...)                                              \
  CONFUTE_INTERNAL_FIELDS(before + 1, __VA_ARGS__ p##0)                                     \
  CONFUTE_INTERNAL_FIELDS(before + 2, __VA_ARGS__ p##0, p##1)                               \
  CONFUTE_INTERNAL_FIELDS(before + 3, __VA_ARGS__ p##0, p##1, p##2)                         \
  CONFUTE_INTERNAL_FIELDS(before + 4, __VA_ARGS__ p##0, p##1, p##2, p##3)                   \
  CONFUTE_INTERNAL_FIELDS(before + 5, __VA_ARGS__ p##0, p##1, p##2, p##3, p##4)             \
  CONFUTE_INTERNAL_FIELDS(before + 6, __VA_ARGS__ p##0, p##1, p##2, p##3, p##4, p##5)       \
  CONFUTE_INTERNAL_FIELDS(before + 7, __VA_ARGS__ p##0, p##1, p##2, p##3, p##4, p##5, p##6) \
  CONFUTE_INTERNAL_FIELDS(before + 8, __VA_ARGS__ p##0, p##1, p##2, p##3, p##4, p##5, p##6, p##7)
#define CONFUTE_INTERNAL_TWO_ROWS(p, q) CONFUTE_INTERNAL_ROW(p) CONFUTE_INTERNAL_ROW(q)
#define CONFUTE_INTERNAL_SIXTEEN(before, p, q, ...) \
  CONFUTE_INTERNAL_EIGHT(before, p, __VA_ARGS__)    \
  CONFUTE_INTERNAL_EIGHT(before + 8, q, __VA_ARGS__ CONFUTE_INTERNAL_ROW(p))
  if constexpr (kCount == 0) return visit();
  CONFUTE_INTERNAL_SIXTEEN(0, a, b, )
  CONFUTE_INTERNAL_SIXTEEN(16, c, d, CONFUTE_INTERNAL_TWO_ROWS(a, b))
  CONFUTE_INTERNAL_SIXTEEN(32, e, f, CONFUTE_INTERNAL_TWO_ROWS(a, b) CONFUTE_INTERNAL_TWO_ROWS(c, d))
  CONFUTE_INTERNAL_SIXTEEN(48, g, h, CONFUTE_INTERNAL_TWO_ROWS(a, b) CONFUTE_INTERNAL_TWO_ROWS(c, d)
                                     CONFUTE_INTERNAL_TWO_ROWS(e, f))
#undef CONFUTE_INTERNAL_SIXTEEN
#undef CONFUTE_INTERNAL_TWO_ROWS
#undef CONFUTE_INTERNAL_EIGHT
#undef CONFUTE_INTERNAL_ROW
  // clang-format on
#undef CONFUTE_INTERNAL_FIELDS
}

// A T that is never constructed. Only the addresses of its fields are used, at compile time.
template <class T>
union Unconstructed {
  constexpr Unconstructed() : nothing() {}
  ~Unconstructed() {}  // NOLINT(modernize-use-equals-default): that would be deleted.

  char nothing;
  T value;
};
// Not constexpr, which clang refuses if T holds a std::map or the like.
template <class T>
inline const Unconstructed<T> kUnconstructed;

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
  return VisitFields(kUnconstructed<T>.value,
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

// False if there is a bit-field, which has no address.
template <class T, size_t... kIndices>
constexpr bool CanNameFields(std::index_sequence<kIndices...> /*indices*/) {
  return (requires { SignatureOfAddress<AddressOfField<T, kIndices>()>(); } && ...);
}

// A struct of public fields, with no constructor, base, bit-field, reference or anonymous union.
template <class T>
concept PlainStruct = std::is_class_v<T> && std::is_aggregate_v<T> &&
                      (kFieldCount<T> != kUnbindable) &&
                      CanNameFields<T>(std::make_index_sequence<kFieldCount<T>>());

}  // namespace confute::internal
