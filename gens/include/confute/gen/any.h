// The default generator of a type, which is also what a property's parameter gets.
#pragma once

#include <confute/gen/alternatives.h>
#include <confute/gen/containers.h>
#include <confute/gen/enums.h>
#include <confute/gen/floats.h>
#include <confute/gen/integers.h>
#include <confute/gen/optionals.h>
#include <confute/gen/strings.h>
#include <confute/gen/time.h>
#include <confute/gen/tuples.h>
#include <confute/internal/conversion.h>
#include <confute/internal/derived.h>
#include <confute/internal/fields.h>
#include <confute/internal/inversion.h>
#include <confute/internal/shapes.h>
#include <confute/source.h>

#include <cstddef>
#include <tuple>
#include <utility>
#include <variant>

namespace confute {

// Specialize this to give a type its default generator, wherever it appears:
//
//   template <>
//   struct confute::DefaultGenerator<Port> {
//     static auto Get() { return gen::Construct<Port>(gen::Integers(1, 65535)); }
//   };
template <class T>
struct DefaultGenerator {};

namespace internal {

// This is empty and looks up T's generator only when it draws, so T may contain itself.
template <class T>
struct AnyGenerator : NodeGenerator<AnyGenerator<T>, T> {
  CONFUTE_INTERNAL_UNCOVERED_INLINE static T DrawNode(Source& source, Tag tag);
  static bool Invert(const T& value, ChoiceList& out);
};

template <class... Ts>
constexpr auto AnyVariant(const std::variant<Ts...>* /*type*/) {
  return OneOfGenerator<std::variant<Ts...>, OneOfResult::kVariant, AnyGenerator<Ts>...>(
      /*weights=*/0, AnyGenerator<Ts>()...);
}

template <class T, Parts kParts, class... Ts>
constexpr auto AnyProduct() {
  return ProductGenerator<T, kParts, AnyGenerator<std::remove_cv_t<Ts>>...>(
      AnyGenerator<std::remove_cv_t<Ts>>()...);
}

template <class T, size_t... kIndices>
constexpr auto AnyTuple(std::index_sequence<kIndices...> /*indices*/) {
  return AnyProduct<T, Parts::kPositions, std::tuple_element_t<kIndices, T>...>();
}

template <class T, size_t... kIndices>
constexpr auto AnyStruct(std::index_sequence<kIndices...> /*indices*/) {
  return AnyProduct<T, Parts::kFields, DrawnField<T, kIndices>...>();
}

// Converts to the type of any base or field of T, by drawing a value of that type.
template <class T, bool kIsOptional>
struct PartDrawer {
  template <PartOf<T, kIsOptional> Part>
  CONFUTE_INTERNAL_UNCOVERED_INLINE operator Part() const {  // NOLINT(google-explicit-constructor)
    return source->Draw(AnyGenerator<Part>());
  }

  Source* source;
};

template <class T>
struct DerivedGenerator : NodeGenerator<DerivedGenerator<T>, T> {
  CONFUTE_INTERNAL_UNCOVERED_INLINE static T DrawNode(Source& source, Tag tag) {
    ChooserOf(source).OpenGroup(tag);
    const SpanCloser closer(ChooserOf(source));
    return Draw(source, InitializerIndices<T>());
  }

  template <size_t... kIndices>
  CONFUTE_INTERNAL_UNCOVERED_INLINE static T Draw(Source& source,
                                                  std::index_sequence<kIndices...> /*indices*/) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-braces"
    return T{PartDrawer<T, kIsOptionalAt<T, kIndices>>{&source}...};
#pragma GCC diagnostic pop
  }
};

// Draws the array as one string choice, so that the mutator can copy in the other operand of a
// memcmp. Shrinks towards zeros.
template <class Array>
struct ByteArrayGenerator : NodeGenerator<ByteArrayGenerator<Array>, Array> {
  static constexpr size_t kSize = std::tuple_size_v<Array>;

  CONFUTE_INTERNAL_UNCOVERED_INLINE static Array DrawNode(Source& source, Tag tag) {
    static constexpr StringRange kRange = {
        .size = {kSize, kSize}, .is_text = std::is_same_v<typename Array::value_type, char>};
    Array array{};
    ChooserOf(source).String(tag, kRange).copy(reinterpret_cast<char*>(array.data()), kSize);
    return array;
  }

  static bool Invert(const Array& array, ChoiceList& out) {
    return out.String({reinterpret_cast<const char*>(array.data()), kSize});
  }
};

template <class Bitset>
struct BitsetGenerator : NodeGenerator<BitsetGenerator<Bitset>, Bitset> {
  CONFUTE_INTERNAL_UNCOVERED_INLINE static Bitset DrawNode(Source& source, Tag tag) {
    Chooser& chooser = ChooserOf(source);
    chooser.OpenGroup(tag);
    const SpanCloser closer(chooser);
    Bitset bits;
    // The highest bit is drawn first, so that the shrinker prefers to keep low bits set.
    for (size_t i = bits.size(); i-- > 0;) bits[i] = chooser.Unsigned({}, 0, 1) == 1;
    return bits;
  }

  static bool Invert(const Bitset& bits, ChoiceList& out) {
    for (size_t i = bits.size(); i-- > 0;) out.Integer(bits[i] ? 1 : 0);
    return true;
  }
};

template <class T>
constexpr auto AnyScalar() {
  if constexpr (std::is_same_v<T, char>) {
    return CharGenerator();
  } else if constexpr (Integer<T>) {
    return IntegerGenerator<T>();
  } else if constexpr (std::is_floating_point_v<T>) {
    return FloatGenerator<T>();
  } else if constexpr (std::is_same_v<T, std::byte>) {
    return WrappingGenerator<T, IntegerGenerator<unsigned char>>({0, UINT8_MAX});
  } else if constexpr (std::is_enum_v<T>) {
    return EnumGenerator<T>();
  } else if constexpr (CString<T>) {
    constexpr Alphabet kAllButNul = {{UINT64_MAX - 1, UINT64_MAX, UINT64_MAX, UINT64_MAX}};
    using Text = StringGenerator<OwnerOf<T>>;
    return ConvertingGenerator<T, Text>(
        Text({.size = {}, .alphabet = kAllButNul, .is_text = true}));
  }
}

template <class T>
constexpr auto AnyContainer() {
  using Element = typename StoredElement<T>::Type;
  if constexpr (View<T>) {
    return ConvertingGenerator<T, AnyGenerator<OwnerOf<T>>>({});
  } else if constexpr (ByteContainer<T>) {
    return StringGenerator<T>({.size = {}, .is_text = StringLike<T>});
  } else if constexpr (TupleLike<T> && Byte<Element>) {
    return ByteArrayGenerator<T>();
  } else if constexpr (TupleLike<T>) {
    return ArrayGenerator<std::tuple_size_v<T>, AnyGenerator<Element>>({});
  } else if constexpr (KeyedContainer<T> || Sequence<T> || Adaptor<T> || Valarray<T> ||
                       (std::is_constructible_v<T, Element*, Element*> &&
                        !std::is_trivially_copyable_v<T>)) {
    return ContainerGenerator<T, AnyGenerator<Element>>({});
  }
}

// Returns void if T has no built-in generator.
template <class T>
constexpr auto BuiltInGenerator() {
  if constexpr (std::is_scalar_v<T> || Integer<T>) {
    return AnyScalar<T>();
  } else if constexpr (DurationLike<T> || TimePointLike<T>) {
    return WrappingGenerator<T, AnyGenerator<decltype(Unwrap(T()))>>({});
  } else if constexpr (OptionalLike<T>) {
    return NullableGenerator<T, AnyGenerator<std::remove_cv_t<typename T::value_type>>>({});
  } else if constexpr (SmartPointer<T>) {
    return NullableGenerator<T, AnyGenerator<std::remove_cv_t<typename T::element_type>>>({});
  } else if constexpr (VariantLike<T>) {
    return AnyVariant(static_cast<const T*>(nullptr));
  } else if constexpr (BitsetLike<T>) {
    return BitsetGenerator<T>();
  } else if constexpr (ComplexLike<T>) {
    using Part = typename T::value_type;
    return AnyProduct<T, Parts::kConstructorArguments, Part, Part>();
  } else if constexpr (Collection<T>) {
    return AnyContainer<T>();
  } else if constexpr (TupleLike<T>) {
    return AnyTuple<T>(std::make_index_sequence<std::tuple_size_v<T>>());
  } else if constexpr (PlainStruct<T>) {
    return AnyStruct<T>(std::make_index_sequence<kFieldCount<T>>());
  } else if constexpr (DerivedStruct<T>) {
    return DerivedGenerator<T>();
  }
}

template <class T>
CONFUTE_INTERNAL_UNCOVERED_INLINE const auto& GeneratorOfType() {
  if constexpr (requires { DefaultGenerator<T>::Get(); }) {
    static_assert(Generator<decltype(DefaultGenerator<T>::Get())>,
                  "DefaultGenerator<T>::Get() must return a generator.");
    static const auto* const generator = new auto(Converted<T>(DefaultGenerator<T>::Get()));
    return *generator;
  } else if constexpr (std::is_void_v<decltype(BuiltInGenerator<T>())>) {
    static_assert(!FunctionLike<T>,
                  "To generate a std::function, include <confute/gen/functions.h>.");
    static_assert(
        FunctionLike<T>,
        "This type has no default generator; give it one with With<\"name\">(...), or "
        "specialize confute::DefaultGenerator. A struct has one only if it has public "
        "fields, and no constructor, bit-field, union, reference, pointer or array of no size. "
        "Beside a C array, every field needs a default value.");
    static T (*const kUnreachable)(Source&) = nullptr;
    return kUnreachable;
  } else {
    static constexpr auto kGenerator = BuiltInGenerator<T>();
    return kGenerator;
  }
}

template <class T>
inline T AnyGenerator<T>::DrawNode(Source& source, Tag tag) {
  return internal::DrawNode(source, tag, GeneratorOfType<T>());
}

template <class T>
bool AnyGenerator<T>::Invert(const T& value, ChoiceList& out) {
  return internal::Invert(GeneratorOfType<T>(), value, out);
}

}  // namespace internal

namespace gen {

// Every value of T: a number, enum, string, view, container, optional, pointer, variant, tuple or
// plain struct, nested in any way. Floats include the infinities and NaN, and strings any bytes.
template <class T>
constexpr internal::AnyGenerator<T> Any() {
  return {};
}

}  // namespace gen
}  // namespace confute
