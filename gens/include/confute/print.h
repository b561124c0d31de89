// Prints values as C++ initializers: {0, 1}, "a\t", {.host = "", .port = std::nullopt}.
//
// A type is printed by its ValuePrinter, or else by AbslStringify, or else by operator<<.
#pragma once

#include <confute/internal/attributes.h>
#include <confute/internal/derived.h>
#include <confute/internal/fields.h>
#include <confute/internal/names.h>
#include <confute/internal/printer.h>
#include <confute/internal/shapes.h>

#include <cstdint>
#include <ostream>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

namespace confute {

// Specialize this to say how reports print a type:
//
//   template <>
//   struct confute::ValuePrinter<Port> {
//     static std::string Print(const Port& port) { return std::to_string(port.number()); }
//   };
template <class T>
struct ValuePrinter {};

namespace internal {

// Specialized by the headers that bring in a formatting library.
template <class T>
struct LibraryPrinter {};

// Specialized for our own types.
template <class T>
struct OwnPrinter {};

template <class T>
CONFUTE_INTERNAL_UNCOVERED void Print(const T& value, Printer& out);

template <class T>
concept Streamable = requires(std::ostream& stream, const T& value) {
  stream << value;
};

template <class Hook, class T>
concept PrintsWith = requires(const T& value) {
  Hook::Print(value);
};

template <class T>
concept Stringifies = requires(StringifySink& sink, const T& value) {
  AbslStringify(sink, value);
};

template <class T>
concept EnumWithOperator = std::is_enum_v<T> && requires(std::ostream& stream, const T& value) {
  operator<<(stream, value);
};

template <class T>
constexpr std::string_view CharacterPrefix() {
  if (std::is_same_v<T, wchar_t>) return "L";
  if (std::is_same_v<T, char8_t>) return "u8";
  if (std::is_same_v<T, char16_t>) return "u";
  return std::is_same_v<T, char32_t> ? "U" : "";
}

template <class T>
CONFUTE_INTERNAL_UNCOVERED_INLINE void PrintStreamed(const T& value, Printer& out) {
  out.Streamed(__builtin_addressof(value), [](std::ostream& stream, const void* object) {
    stream << *static_cast<const T*>(object);
  });
}

template <class T>
CONFUTE_INTERNAL_UNCOVERED_INLINE void PrintOpaque(const T& value, Printer& out) {
  if constexpr (std::has_unique_object_representations_v<T> && !std::is_volatile_v<T>) {
    out.Opaque(TypeName<T>(),
               {reinterpret_cast<const char*>(__builtin_addressof(value)), sizeof(T)});
  } else {
    out.Opaque(TypeName<T>());
  }
}

template <class T>
CONFUTE_INTERNAL_UNCOVERED_INLINE void PrintScalar(const T& value, Printer& out) {
  if constexpr (std::is_same_v<T, bool>) {
    out.Write(value ? "true" : "false");
  } else if constexpr (Character<T>) {
    out.Character(static_cast<std::make_unsigned_t<T>>(value), CharacterPrefix<T>());
  } else if constexpr (PlainInteger<T>) {
    std::is_signed_v<T> ? out.Signed(static_cast<int64_t>(value))
                        : out.Unsigned(static_cast<uint64_t>(value));
  } else if constexpr (WideInteger<T>) {
    out.Wide(value);
  } else if constexpr (std::is_same_v<T, std::byte>) {
    out.Write("std::byte{");
    out.Unsigned(static_cast<uint8_t>(value));
    out.Write("}");
  } else if constexpr (std::is_floating_point_v<T>) {
    out.Float(value);
  } else if constexpr (EnumWithOperator<T>) {
    PrintStreamed(value, out);
  } else if constexpr (std::is_enum_v<T>) {
    constexpr std::string_view kType = TypeName<T>();
    if constexpr (PrintsWith<LibraryPrinter<T>, T>) {
      return out.UserText(LibraryPrinter<T>::Print(value));
    }
    if (out.EnumName(kType, static_cast<int64_t>(value), EnumeratorsOf<T>())) return;
    out.Write(ShortName(kType));
    out.Write("(");
    PrintScalar(+static_cast<std::underlying_type_t<T>>(value), out);
    out.Write(")");
  } else if constexpr (std::is_null_pointer_v<T>) {
    out.Write("nullptr");
  } else if constexpr (CString<T>) {
    out.CString(value);
  } else if constexpr (std::is_pointer_v<T>) {
    out.Address(reinterpret_cast<const volatile void*>(value));
  } else {
    PrintOpaque(value, out);
  }
}

// Returns the container inside a stack or queue. A priority queue's elements are in heap order.
template <Adaptor T>
const auto& ElementsOf(const T& adaptor) {
  struct Accessor : T {
    static const auto& Open(const T& closed) { return closed.*&Accessor::c; }
  };
  return Accessor::Open(adaptor);
}
template <class T>
const T& ElementsOf(const T& range) {
  return range;
}

template <class T>
CONFUTE_INTERNAL_UNCOVERED_INLINE void PrintRange(const T& range, Printer& out) {
  if (!out.Open()) return;
  size_t index = 0;
  [[maybe_unused]] std::conditional_t<Unordered<T>, std::vector<size_t>, int> starts{};
  for (const auto& element : range) {
    if (!out.Item(index++)) break;
    if constexpr (Unordered<T>) starts.push_back(out.text().size());
    if constexpr (requires { requires std::is_same_v<typename T::value_type, bool>; }) {
      Print(static_cast<bool>(element), out);  // std::vector<bool> may hand out proxies.
    } else {
      Print(element, out);
    }
  }
  if constexpr (Unordered<T>) out.SortItems(starts);
  out.Close();
}

template <class T>
CONFUTE_INTERNAL_UNCOVERED_INLINE void PrintTime(const T& time, Printer& out) {
  if constexpr (TimePointLike<T>) {
    out.Write("epoch + ");
    PrintTime(time.time_since_epoch(), out);
  } else {
    using Count = typename T::rep;
    out.DurationType(T::period::num, T::period::den, TypeName<Count>(), Integer<Count>);
    out.Write("(");
    Print(time.count(), out);
    out.Write(")");
  }
}

template <class T, size_t... kIndices>
CONFUTE_INTERNAL_UNCOVERED_INLINE void PrintTuple(const T& tuple, Printer& out,
                                                  std::index_sequence<kIndices...> /*indices*/) {
  if (!out.Open()) return;
  using std::get;
  ((out.Item(kIndices) ? Print(get<kIndices>(tuple), out) : void()), ...);
  out.Close();
}

// A char array in a struct is printed past its first NUL, since all of its bytes are generated.
template <class T>
CONFUTE_INTERNAL_UNCOVERED_INLINE void PrintMember(const T& member, Printer& out) {
  if constexpr (!std::is_array_v<T>) {
    Print(member, out);
  } else if constexpr (std::is_same_v<std::remove_extent_t<T>, char>) {
    out.CharArray({member, sizeof(T)});
  } else if (out.Open()) {
    for (size_t i = 0; i < std::extent_v<T> && out.Item(i); ++i) PrintMember(member[i], out);
    out.Close();
  }
}

// A misaligned field of a packed struct is copied first, or UBSan would report the read.
template <class T>
CONFUTE_INTERNAL_UNCOVERED_INLINE void PrintField(const T* field, Printer& out) {
  if constexpr (std::is_trivially_copyable_v<T> && !std::is_volatile_v<T> && alignof(T) > 1) {
    if (reinterpret_cast<uintptr_t>(field) % alignof(T) != 0) {
      alignas(T) char copy[sizeof(T)];
      __builtin_memcpy(copy, reinterpret_cast<const char*>(field), sizeof(T));
      return PrintMember(*reinterpret_cast<const T*>(copy), out);
    }
  }
  PrintMember(*field, out);
}

struct PartPrinting {
  template <class T>
  static void PrintAt(const void* part, Printer& out) {
    Print(*static_cast<const T*>(part), out);
  }
};

template <class T>
CONFUTE_INTERNAL_UNCOVERED_INLINE void PrintDerived(const T& object, Printer& out) {
  static const auto* const parts = new auto(FindParts<T, PartPrinting>(InitializerIndices<T>()));
  if (parts->empty()) return PrintOpaque(object, out);
  if (!out.Open()) return;
  const auto* const bytes = reinterpret_cast<const char*>(__builtin_addressof(object));
  for (size_t i = 0; i < parts->size() && out.Item(i); ++i)
    (*parts)[i].print(bytes + (*parts)[i].offset, out);
  out.Close();
}

template <class T, size_t... kIndices>
CONFUTE_INTERNAL_UNCOVERED_INLINE void PrintStruct(const T& object, Printer& out,
                                                   std::index_sequence<kIndices...> /*indices*/) {
  if (!out.Open()) return;
  VisitFields(
      object,
      [&](const auto&... fields) CONFUTE_INTERNAL_UNCOVERED_INLINE CONFUTE_INTERNAL_UNALIGNED {
        ((out.Item(kIndices, kFieldName<T, kIndices>) ? PrintField(__builtin_addressof(fields), out)
                                                      : void()),
         ...);
      });
  out.Close();
}

// Prints what an optional or variant holds. A struct gets its name before the braces, since they
// alone would not say which type they make.
template <class T>
CONFUTE_INTERNAL_UNCOVERED_INLINE void PrintWithTypeName(const T& value, Printer& out) {
  if constexpr (std::is_same_v<T, std::monostate>) {
    out.Write("std::monostate{}");
  } else {
    if constexpr (!Streamable<T> && !Range<T> && !TupleLike<T> &&
                  (PlainStruct<T> || DerivedStruct<T>)) {
      out.Write(ShortName(TypeName<T>()));
    }
    Print(value, out);
  }
}

template <class... Ts>
CONFUTE_INTERNAL_UNCOVERED_INLINE void NoteHeldType(size_t index, Printer& out) {
  // The text shows the type if the alternatives are at most one integer, one bool and one string.
  constexpr bool kIsEvident = sizeof...(Ts) == size_t{(PlainInteger<Ts> || ...)} +
                                                   size_t{(std::is_same_v<Ts, bool> || ...)} +
                                                   size_t{(StringLike<Ts> || ...)};
  constexpr std::string_view kTypes[] = {TypeName<Ts>()...};
  if (index < sizeof...(Ts)) out.NoteVariantType(kTypes[index], kIsEvident);
}

template <class T, size_t... kIndices>
CONFUTE_INTERNAL_UNCOVERED_INLINE void PrintVariant(const T& variant, Printer& out,
                                                    std::index_sequence<kIndices...> /*indices*/) {
  NoteHeldType<std::variant_alternative_t<kIndices, T>...>(variant.index(), out);
  ((variant.index() == kIndices ? PrintWithTypeName(*std::get_if<kIndices>(&variant), out)
                                : void()),
   ...);
}

template <class T>
CONFUTE_INTERNAL_UNCOVERED_INLINE void PrintPointee(const T& pointer, Printer& out) {
  using Pointee = typename T::element_type;
  if constexpr (requires {
                  sizeof(Pointee);
                  *pointer;
                }) {
    if (pointer.get() == nullptr) return out.Write("nullptr");
    out.Write("&");
    Print(*pointer, out);
  } else {
    out.Address(pointer.get());
  }
}

template <class T>
void Print(const T& value, Printer& out) {
  if constexpr (PrintsWith<ValuePrinter<T>, T>) {
    out.UserText(ValuePrinter<T>::Print(value));
  } else if constexpr (requires { OwnPrinter<T>::Print(value, out); }) {
    OwnPrinter<T>::Print(value, out);
  } else if constexpr (Stringifies<T>) {
    StringifySink sink;
    AbslStringify(sink, value);
    out.UserText(sink.text);
  } else if constexpr (std::is_array_v<T>) {
    if constexpr (std::is_same_v<std::remove_cv_t<std::remove_extent_t<T>>, char>) {
      const std::string_view text(value, sizeof(value));
      out.String(text.substr(0, text.find('\0')));
    } else {
      PrintRange(value, out);
    }
  } else if constexpr (std::is_function_v<T>) {
    PrintScalar(&value, out);
  } else if constexpr (std::is_scalar_v<T> || WideInteger<T>) {
    PrintScalar(value, out);
  } else if constexpr (StringLike<T>) {
    out.String({value.data(), value.size()});
  } else if constexpr (WideStringLike<T>) {
    using Unit = typename T::value_type;
    out.WideString(value.data(), value.size(), sizeof(Unit), CharacterPrefix<Unit>());
  } else if constexpr (DurationLike<T> || TimePointLike<T>) {
    PrintTime(value, out);
  } else if constexpr (FunctionLike<T>) {
    out.Opaque("function");
  } else if constexpr (SmartPointer<T>) {
    PrintPointee(value, out);
  } else if constexpr (Streamable<T>) {
    PrintStreamed(value, out);
  } else if constexpr (OptionalLike<T>) {
    value.has_value() ? PrintWithTypeName(*value, out) : out.Write("std::nullopt");
  } else if constexpr (VariantLike<T>) {
    PrintVariant(value, out, std::make_index_sequence<std::variant_size_v<T>>());
  } else if constexpr (Range<T> || Valarray<T>) {
    PrintRange(value, out);
  } else if constexpr (Adaptor<T>) {
    PrintRange(ElementsOf(value), out);
  } else if constexpr (TupleLike<T>) {
    PrintTuple(value, out, std::make_index_sequence<std::tuple_size_v<T>>());
  } else if constexpr (PrintsWith<LibraryPrinter<T>, T>) {
    out.UserText(LibraryPrinter<T>::Print(value));
  } else if constexpr (PlainStruct<T>) {
    PrintStruct(value, out, std::make_index_sequence<kFieldCount<T>>());
  } else if constexpr (DerivedStruct<T>) {
    PrintDerived(value, out);
  } else if constexpr (TypeName<T>() == "std::nullopt_t") {
    out.Write("std::nullopt");
  } else if constexpr (requires { sizeof(T); }) {
    PrintOpaque(value, out);
  } else {
    out.Opaque(TypeName<T>());
  }
}

}  // namespace internal
}  // namespace confute
