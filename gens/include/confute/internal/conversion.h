// Converts a generator's values to the type of a parameter or field.
#pragma once

#include <confute/internal/inversion.h>
#include <confute/internal/shapes.h>
#include <confute/source.h>

#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace confute::internal {

[[noreturn]] void ReportValueOutOfRange(std::string_view value, std::string_view type);

// Whether converting the integer to T keeps its value.
template <class T, class From>
CONFUTE_INTERNAL_UNCOVERED_INLINE constexpr bool Fits(From value) {
  const auto converted = static_cast<T>(value);
  return static_cast<From>(converted) == value && (converted < T{}) == (value < From{});
}

// The type that is drawn, or written in a seed, for a T. For a view, it owns the elements.
template <class T>
struct Owner {
  using Type = T;
};
template <CString T>
struct Owner<T> {
  using Type = std::string;
};
template <View T>
struct Owner<T> {
  using Element = std::remove_cv_t<typename T::value_type>;
  using Type =
      std::conditional_t<Character<Element>, std::basic_string<Element>, std::vector<Element>>;
};
template <class T>
using OwnerOf = typename Owner<T>::Type;

template <class From, class To>
concept CopiesBytes = ByteContainer<From> && ByteContainer<To>;

template <class From, class To>
concept CanBeViewedAs =
    Range<From> && !View<From> &&
    ((CString<To> && ByteContainer<From>) ||
     (View<To> && (CopiesBytes<From, OwnerOf<To>> ||
                   std::is_same_v<typename From::value_type, typename Owner<To>::Element>)));

template <class From, class To>
constexpr bool CanConvert();

template <class From, class To, size_t... kIndices>
constexpr bool CanConvertParts(std::index_sequence<kIndices...> /*indices*/) {
  return (CanConvert<std::tuple_element_t<kIndices, From>,
                     std::remove_const_t<std::tuple_element_t<kIndices, To>>>() &&
          ...);
}

template <class T>
concept PairOrTuple = TupleLike<T> && !Range<T> && !ComplexLike<T>;

// Optionals and tuples are converted part by part, because their own conversions could leave a view
// dangling or truncate an integer.
template <class From, class To>
constexpr bool CanConvert() {
  if constexpr (std::is_same_v<From, To> || CopiesBytes<From, To> || CanBeViewedAs<From, To>) {
    return true;
  } else if constexpr (OptionalLike<From> && OptionalLike<To>) {
    return CanConvert<typename From::value_type, typename To::value_type>();
  } else if constexpr (OptionalLike<To> && TypeName<From>() != "std::nullopt_t") {
    return CanConvert<From, typename To::value_type>();
  } else if constexpr (PairOrTuple<From> && PairOrTuple<To>) {
    if constexpr (std::tuple_size_v<From> != std::tuple_size_v<To>) {
      return false;
    } else {
      return CanConvertParts<From, To>(std::make_index_sequence<std::tuple_size_v<To>>());
    }
  } else {
    return std::is_convertible_v<From, To> &&
           !(std::is_floating_point_v<From> && Integer<To>)&&!(std::is_pointer_v<From> &&
                                                               std::is_same_v<To, bool>)&&
           // Such a result could only be a view of the temporary, and would dangle.
           !(Range<From> && !std::is_trivially_destructible_v<From> &&
             std::is_trivially_destructible_v<To> && (Range<To> || VariantLike<To>));
  }
}

template <class From, class To>
concept ConvertsTo = CanConvert<From, To>();

template <class To, class From>
CONFUTE_INTERNAL_UNCOVERED_INLINE To Convert(From value, [[maybe_unused]] ViewStorage& storage) {
  if constexpr (std::is_same_v<From, To>) {
    return value;
  } else if constexpr (CopiesBytes<From, To>) {
    return To(value.begin(), value.end());
  } else if constexpr (CanBeViewedAs<From, To> && CString<To>) {
    return storage.StoreCString(std::string(value.begin(), value.end()));
  } else if constexpr (CanBeViewedAs<From, To>) {
    const size_t size = value.size();
    return To(storage.Store<typename Owner<To>::Element>(value.begin(), size), size);
  } else if constexpr (OptionalLike<From> && OptionalLike<To>) {
    return value ? Convert<To>(std::move(*value), storage) : To();
  } else if constexpr (OptionalLike<To> && TypeName<From>() != "std::nullopt_t") {
    return To(Convert<typename To::value_type>(std::move(value), storage));
  } else if constexpr (PairOrTuple<From> && PairOrTuple<To>) {
    return [&]<size_t... kIndices>(std::index_sequence<kIndices...>) {
      return To(Convert<std::remove_const_t<std::tuple_element_t<kIndices, To>>>(
          std::move(std::get<kIndices>(value)), storage)...);
    }
    (std::make_index_sequence<std::tuple_size_v<To>>());
  } else {
    if constexpr (Integer<From> && Integer<To>) {
      if (!Fits<To>(+value)) ReportValueOutOfRange(PrintedText(+value), TypeName<To>());
    }
    return static_cast<To>(std::move(value));
  }
}

// Adds no span, so that a report can still explain the choice itself. G may be a reference.
template <class T, class G>
class ConvertingGenerator : public NodeGenerator<ConvertingGenerator<T, G>, T> {
 public:
  CONFUTE_INTERNAL_UNCOVERED_INLINE constexpr explicit ConvertingGenerator(G generator)
      : generator_(std::forward<G>(generator)) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawNode(Source& source, Tag tag) const {
    if constexpr (DurationLike<T> || TimePointLike<T>) {
      // The choice is in another unit, so a span keeps reports from quoting it as this value.
      ChooserOf(source).OpenGroup(tag);
      const SpanCloser closer(ChooserOf(source));
      return source.Draw(generator_);
    } else {
      return Convert<T>(internal::DrawNode(source, tag, generator_), StateOf(source).storage);
    }
  }

  bool Invert(const T& value, ChoiceList& out) const {
    using From = ValueOf<G>;
    if constexpr (CanBeViewedAs<From, T> && CString<T>) {
      const std::string_view text = value;
      return internal::Invert(generator_, From(text.begin(), text.end()), out);
    } else if constexpr (CopiesBytes<From, T> || CanBeViewedAs<From, T>) {
      if constexpr (DeepCopyable<typename From::value_type> &&
                    requires { From(value.begin(), value.end()); }) {
        return internal::Invert(generator_, From(value.begin(), value.end()), out);
      }
    } else if constexpr (std::is_same_v<From, const char*> && std::is_same_v<T, std::string>) {
      return internal::Invert(generator_, value.c_str(), out);
    } else if constexpr (OptionalLike<T> && !OptionalLike<From>) {
      if constexpr (std::is_same_v<typename T::value_type, From>) {
        return value.has_value() ? internal::Invert(generator_, *value, out)
                                 : out.Refuse("its generator never leaves it empty");
      }
    } else if constexpr (std::is_constructible_v<From, const T&>) {
      const auto original = static_cast<From>(value);
      if constexpr (std::is_arithmetic_v<T> && std::is_arithmetic_v<From>) {
        if (!IsSameValue(static_cast<T>(original), value)) {
          return RefuseValue(value, "does not fit the type of its generator", out);
        }
      }
      return internal::Invert(generator_, original, out);
    }
    return InvertBySearch(*this, value, out);
  }

 private:
  G generator_;
};

// Returns a generator that makes the values of `generator` as T.
template <class T, class G>
auto Converted(G generator) {
  if constexpr (std::is_same_v<ValueOf<G>, T>) {
    return generator;
  } else {
    static_assert(ConvertsTo<ValueOf<G>, T>, "This generator makes values of another type.");
    return ConvertingGenerator<T, G>(std::move(generator));
  }
}

// The same, by reference. The caller has checked that the values convert.
template <class T, class G>
CONFUTE_INTERNAL_UNCOVERED_INLINE decltype(auto) ConvertedRef(const G& generator) {
  if constexpr (std::is_same_v<ValueOf<G>, T>) {
    return generator;
  } else {
    return ConvertingGenerator<T, const G&>(generator);
  }
}

}  // namespace confute::internal
