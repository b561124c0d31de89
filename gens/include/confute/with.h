// Names the generator of a property's parameter, or of a struct's field.
#pragma once

#include <confute/source.h>

#include <cstddef>
#include <string_view>
#include <utility>

namespace confute {
namespace internal {

template <size_t kSize>
struct NameLiteral {
  consteval NameLiteral(const char (&literal)[kSize]) {  // NOLINT(google-explicit-constructor)
    for (size_t i = 0; i < kSize; ++i) text[i] = literal[i];
  }
  char text[kSize]{};
};

template <NameLiteral kLiteral, class G>
struct Override {
  static constexpr std::string_view kName = kLiteral.text;
  G generator;
};

template <class T>
concept IsOverride = requires {
  T::kName;
};

// Returns the number of overrides if none has this name.
template <class... Overrides>
constexpr size_t FindOverride([[maybe_unused]] std::string_view name) {
  size_t index = 0;
  static_cast<void>(((Overrides::kName != name && ++index) && ...));
  return index;
}

template <class... Overrides>
constexpr bool OverridesDiffer() {
  [[maybe_unused]] size_t index = 0;
  return ((FindOverride<Overrides...>(Overrides::kName) == index++) && ...);
}

}  // namespace internal

// Gives the parameter or field of this name a generator other than the default.
template <internal::NameLiteral kName, class G>
internal::Override<kName, G> With(G generator) {
  static_assert(
      Generator<G>,
      "With<> needs a generator, such as gen::Integers(0, 9); for a constant use gen::Just.");
  return {std::move(generator)};
}

}  // namespace confute
