// Generators of types that only wrap a simpler one, and so need no span of their own.
#pragma once

#include <confute/internal/inversion.h>
#include <confute/source.h>

#include <cstddef>
#include <utility>

namespace confute::internal {

template <class T>
constexpr auto Unwrap(const T& value) {
  if constexpr (TimePointLike<T>) {
    return value.time_since_epoch();
  } else if constexpr (DurationLike<T>) {
    return value.count();
  } else {
    return static_cast<std::underlying_type_t<T>>(value);
  }
}

// A duration from its count, a time point from its duration, or a std::byte from its number.
template <class T, class G>
class WrappingGenerator : public NodeGenerator<WrappingGenerator<T, G>, T> {
 public:
  constexpr explicit WrappingGenerator(G inner) : inner_(std::move(inner)) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawNode(Source& source, Tag tag) const {
    return T(inner_.DrawNode(source, tag));
  }
  bool Invert(const T& value, ChoiceList& out) const { return inner_.Invert(Unwrap(value), out); }

 private:
  G inner_;
};

}  // namespace confute::internal
