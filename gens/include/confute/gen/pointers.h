// Generators of smart pointers. They shrink towards null.
#pragma once

#include <confute/gen/optionals.h>

#include <memory>
#include <utility>

namespace confute::gen {

template <class G>
auto UniquePointers(G held, const NullOptions& options = {}) {
  static_assert(Generator<G>, "gen::UniquePointers needs a generator of what it points to.");
  return internal::NullableGenerator<std::unique_ptr<ValueOf<G>>, G>(std::move(held), options);
}

template <class G>
auto SharedPointers(G held, const NullOptions& options = {}) {
  static_assert(Generator<G>, "gen::SharedPointers needs a generator of what it points to.");
  return internal::NullableGenerator<std::shared_ptr<ValueOf<G>>, G>(std::move(held), options);
}

}  // namespace confute::gen
