// Generators of plain structs, with some fields narrowed. Each field shrinks as its generator does.
//
//   gen::Structs<Server>(With<"port">(gen::Integers(1, 65535)))
#pragma once

#include <confute/gen/any.h>
#include <confute/gen/tuples.h>
#include <confute/internal/fields.h>
#include <confute/with.h>

#include <cstddef>
#include <string_view>
#include <tuple>
#include <utility>

namespace confute {
namespace internal {

template <class T, size_t kIndex, class... Overrides>
auto FieldGenerator([[maybe_unused]] std::tuple<Overrides...>& overrides) {
  constexpr size_t kOverride = FindOverride<Overrides...>(kFieldName<T, kIndex>);
  if constexpr (kOverride == sizeof...(Overrides)) {
    return AnyGenerator<DrawnField<T, kIndex>>();
  } else {
    return Converted<DrawnField<T, kIndex>>(std::move(std::get<kOverride>(overrides).generator));
  }
}

template <class T, size_t... kIndices, class... Overrides>
auto MakeStructs(std::index_sequence<kIndices...> /*indices*/,
                 [[maybe_unused]] std::tuple<Overrides...> overrides) {
  static_assert(OverridesDiffer<Overrides...>(), "With<> names the same field twice.");
  constexpr size_t kFieldsNamed =
      (size_t{0} + ... +
       (FindOverride<Overrides...>(kFieldName<T, kIndices>) < sizeof...(Overrides)));
  static_assert(kFieldsNamed == sizeof...(Overrides) || !OverridesDiffer<Overrides...>(),
                "With<> names a field that the struct does not have.");
  return ProductGenerator<T, Parts::kFields, decltype(FieldGenerator<T, kIndices>(overrides))...>(
      FieldGenerator<T, kIndices>(overrides)...);
}

}  // namespace internal

namespace gen {

// Fields that no With<> names get gen::Any.
template <class T, class... Overrides>
auto Structs(Overrides... overrides) {
  if constexpr (!internal::PlainStruct<T>) {
    static_assert(
        internal::kNever<T>,
        "gen::Structs needs a plain struct with no base; for a class use gen::Construct.");
  } else if constexpr (!(internal::IsOverride<Overrides> && ...)) {
    static_assert(internal::kNever<T>, "gen::Structs takes only With<\"field\">(generator).");
  } else {
    return internal::MakeStructs<T>(std::make_index_sequence<internal::kFieldCount<T>>(),
                                    std::tuple<Overrides...>(std::move(overrides)...));
  }
}

}  // namespace gen
}  // namespace confute
