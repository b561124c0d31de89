// Generators of values that may be missing. They shrink towards the missing value.
#pragma once

#include <confute/internal/inversion.h>
#include <confute/source.h>

#include <optional>
#include <utility>

namespace confute {
namespace gen {

struct NullOptions {
  bool allow_null = true;
};

}  // namespace gen

namespace internal {

// Generates an optional or a smart pointer.
template <class T, class G>
class NullableGenerator : public NodeGenerator<NullableGenerator<T, G>, T> {
 public:
  constexpr explicit NullableGenerator(G held, gen::NullOptions options = {})
      : held_(std::move(held)), allow_null_(options.allow_null) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawNode(Source& source, Tag tag) const {
    if (!allow_null_) return Hold(internal::DrawNode(source, tag, held_));
    const bool has_value = ChooserOf(source).OpenAlternative(tag, 2, /*site=*/0) == 1;
    const SpanCloser closer(ChooserOf(source));
    return has_value ? Hold(source.Draw(held_)) : T();
  }

  bool Invert(const T& value, ChoiceList& out) const {
    if (!value) return allow_null_ ? out.Integer(0) : out.Refuse("allow_null is false");
    return (!allow_null_ || out.Integer(1)) && internal::Invert(held_, *value, out);
  }

 private:
  CONFUTE_INTERNAL_UNCOVERED_INLINE static T Hold(ValueOf<G>&& value) {
    if constexpr (SmartPointer<T>) {
      return T(new ValueOf<G>(std::move(value)));
    } else {
      return T(std::in_place, std::move(value));
    }
  }

  G held_;
  bool allow_null_;
};

}  // namespace internal

namespace gen {

template <class G>
auto Optionals(G held, const NullOptions& options = {}) {
  static_assert(Generator<G>, "gen::Optionals needs a generator of what it holds.");
  return internal::NullableGenerator<std::optional<ValueOf<G>>, G>(std::move(held), options);
}

}  // namespace gen
}  // namespace confute
