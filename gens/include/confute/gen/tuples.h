// Generators of values with a fixed number of parts. Each part shrinks as its generator does.
#pragma once

#include <confute/internal/fields.h>
#include <confute/internal/inversion.h>
#include <confute/source.h>

#include <array>
#include <cstddef>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

namespace confute {
namespace internal {

// How the drawn parts become a T: as a tuple's elements, a struct's fields or a call's arguments.
enum class Parts { kPositions, kFields, kConstructorArguments };

template <class T, size_t kIndex>
inline constexpr Label kFieldLabel = ConstantLabel(kFieldName<T, kIndex>);

// No function can return a C array, so it is drawn as a std::array.
template <class T>
struct Returnable {
  using Type = T;
};
template <class T, size_t kSize>
struct Returnable<T[kSize]> {
  using Type = std::array<typename Returnable<T>::Type, kSize>;
};
template <class T, size_t kIndex>
using DrawnField = typename Returnable<FieldType<T, kIndex>>::Type;

// Assigns `from` to `to`. Either may be a C array, or a misaligned field of a packed struct.
template <class To, class From>
CONFUTE_INTERNAL_UNCOVERED_INLINE CONFUTE_INTERNAL_UNALIGNED void AssignField(To& to, From&& from) {
  static_assert(!std::is_const_v<To>,
                "A struct with a C array is filled in field by field, so none can be const.");
  if constexpr (std::is_trivially_copyable_v<To>) {
    static_assert(sizeof(to) == sizeof(from));
    __builtin_memcpy((void*)__builtin_addressof(to),  // NOLINT(google-readability-casting)
                     static_cast<const void*>(__builtin_addressof(from)), sizeof(to));
  } else if constexpr (std::is_array_v<To> || std::is_array_v<std::remove_reference_t<From>>) {
    for (size_t i = 0; i < sizeof(to) / sizeof(to[0]); ++i) AssignField(to[i], std::move(from[i]));
  } else if constexpr (!std::is_const_v<To>) {
    to = std::forward<From>(from);
  }
}

template <class G, class Field>
bool InvertField(const G& generator, const Field& field, ChoiceList& out) {
  if constexpr (!std::is_array_v<Field>) {
    return internal::Invert(generator, field, out);
  } else if constexpr (DeepCopyable<std::remove_all_extents_t<Field>>) {
    ValueOf<G> array{};
    AssignField(array, field);
    return internal::Invert(generator, array, out);
  } else {
    return RefuseUncopyable(out);
  }
}

template <class T, Parts kParts, class... Gs>
class ProductGenerator : public NodeGenerator<ProductGenerator<T, kParts, Gs...>, T> {
 public:
  constexpr explicit ProductGenerator(Gs... parts) : parts_(std::move(parts)...) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawNode(Source& source, Tag tag) const {
    ChooserOf(source).OpenGroup(tag);
    const SpanCloser closer(ChooserOf(source));
    return Draw(source, std::index_sequence_for<Gs...>());
  }

  bool Invert(const T& value, ChoiceList& out) const {
    if constexpr (kParts == Parts::kConstructorArguments) {
      return InvertBySearch(*this, value, out);
    } else {
      return Invert(value, out, std::index_sequence_for<Gs...>());
    }
  }

 private:
  // A braced list is evaluated from left to right, which fixes the order of the draws.
  template <size_t... kIndices>
  CONFUTE_INTERNAL_UNCOVERED_INLINE T Draw([[maybe_unused]] Source& source,
                                           std::index_sequence<kIndices...> /*indices*/) const {
    if constexpr (kParts == Parts::kFields) {
      if constexpr ((std::is_array_v<FieldType<T, kIndices>> || ...)) {
        T object{};
        VisitFields(object, [&](auto&... fields)
                                CONFUTE_INTERNAL_UNCOVERED_INLINE CONFUTE_INTERNAL_UNALIGNED {
                                  (AssignField(fields, source.Draw(kFieldLabel<T, kIndices>,
                                                                   std::get<kIndices>(parts_))),
                                   ...);
                                });
        return object;
      } else {
        return T{source.Draw(kFieldLabel<T, kIndices>, std::get<kIndices>(parts_))...};
      }
    } else if constexpr (kParts == Parts::kPositions) {
      return T{source.Draw(std::get<kIndices>(parts_))...};
    } else {
      [[maybe_unused]] std::tuple<ValueOf<Gs>...> arguments{
          source.Draw(std::get<kIndices>(parts_))...};
      return T(std::move(std::get<kIndices>(arguments))...);
    }
  }

  template <size_t... kIndices>
  bool Invert([[maybe_unused]] const T& value, [[maybe_unused]] ChoiceList& out,
              std::index_sequence<kIndices...> /*indices*/) const {
    if constexpr (kParts == Parts::kFields) {
      return VisitFields(value, [&](const auto&... fields) {
        return ((InvertField(std::get<kIndices>(parts_), fields, out) ||
                 out.RefuseWithin(std::string(".").append(kFieldName<T, kIndices>))) &&
                ...);
      });
    } else {
      using std::get;
      return ((internal::Invert(std::get<kIndices>(parts_), get<kIndices>(value), out) ||
               RefuseWithinElement(kIndices, out)) &&
              ...);
    }
  }

  std::tuple<Gs...> parts_;
};

template <size_t kSize, class G>
class ArrayGenerator
    : public NodeGenerator<ArrayGenerator<kSize, G>, std::array<ValueOf<G>, kSize>> {
  using Array = std::array<ValueOf<G>, kSize>;

 public:
  constexpr explicit ArrayGenerator(G element) : element_(std::move(element)) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE Array DrawNode(Source& source, Tag tag) const {
    ChooserOf(source).OpenGroup(tag);
    const SpanCloser closer(ChooserOf(source));
    // Use a loop if the type allows it, because a long initializer is slow to compile.
    if constexpr (std::is_default_constructible_v<Array> && std::is_move_assignable_v<Array>) {
      Array array{};
      for (auto& element : array) element = source.Draw(element_);
      return array;
    } else {
      return Initialize(source, std::make_index_sequence<kSize>());
    }
  }

  bool Invert(const Array& array, ChoiceList& out) const {
    for (size_t i = 0; i < array.size(); ++i) {
      if (!internal::Invert(element_, array[i], out)) return RefuseWithinElement(i, out);
    }
    return true;
  }

 private:
  template <size_t... kIndices>
  CONFUTE_INTERNAL_UNCOVERED_INLINE Array
  Initialize(Source& source, std::index_sequence<kIndices...> /*indices*/) const {
    return {(void(kIndices), source.Draw(element_))...};
  }

  G element_;
};

}  // namespace internal

namespace gen {

// A std::tuple with one value from each generator.
template <class... Gs>
auto Tuples(Gs... parts) {
  static_assert((Generator<Gs> && ...),
                "gen::Tuples needs generators; for a constant use gen::Just.");
  return internal::ProductGenerator<std::tuple<ValueOf<Gs>...>, internal::Parts::kPositions, Gs...>(
      std::move(parts)...);
}

template <class First, class Second>
auto Pairs(First first, Second second) {
  static_assert(Generator<First> && Generator<Second>,
                "gen::Pairs needs generators; for a constant use gen::Just.");
  return internal::ProductGenerator<std::pair<ValueOf<First>, ValueOf<Second>>,
                                    internal::Parts::kPositions, First, Second>(std::move(first),
                                                                                std::move(second));
}

// A std::array of values from `element`.
template <size_t kSize, class G>
auto Arrays(G element) {
  static_assert(Generator<G>, "gen::Arrays needs a generator of its elements.");
  return internal::ArrayGenerator<kSize, G>(std::move(element));
}

// A T from its constructor, given one value from each generator.
template <class T, class... Gs>
auto Construct(Gs... arguments) {
  if constexpr (!(Generator<Gs> && ...)) {
    static_assert(internal::kNever<T>,
                  "gen::Construct needs generators; for a constant use gen::Just.");
  } else {
    static_assert(std::is_constructible_v<T, ValueOf<Gs>...>,
                  "The type of gen::Construct has no constructor for these values; for a plain "
                  "struct use gen::Structs.");
    return internal::ProductGenerator<T, internal::Parts::kConstructorArguments, Gs...>(
        std::move(arguments)...);
  }
}

}  // namespace gen
}  // namespace confute
