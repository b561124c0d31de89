// Hashes a value by its parts, to 64 bits that are the same in every process.
#pragma once

#include <confute/internal/fields.h>
#include <confute/internal/shapes.h>

#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <variant>

namespace confute::internal {

class Digest {
 public:
  void Add(uint64_t number);
  void Add(std::string_view text);
  uint64_t value() const { return value_; }

 private:
  uint64_t value_ = 0;
};

template <class Member, class Class>
Class* ClassOfMember(Member Class::*);

// An inherited StateKey does not count, because it ignores what the derived class adds.
template <class T>
concept HasOwnStateKey = std::is_same_v<decltype(ClassOfMember(&T::StateKey)), T*>;

// Returns false if some part of the value has a type that cannot be hashed.
template <class T>
bool AddTo(Digest& digest, const T& value);

template <Range T>
bool AddRangeTo(Digest& digest, const T& range) {
  uint64_t count = 0;
  uint64_t unordered_sum = 0;
  for (const auto& element : range) {
    Digest alone;
    Digest& target = Unordered<T> ? alone : digest;
    if constexpr (requires { requires std::is_same_v<typename T::value_type, bool>; }) {
      target.Add(static_cast<bool>(element));  // std::vector<bool> may hand out proxies.
    } else if (!AddTo(target, element)) {
      return false;
    }
    unordered_sum += alone.value();
    ++count;
  }
  digest.Add(unordered_sum + count);
  return true;
}

template <class T>
bool AddTo(Digest& digest, const T& value) {
  [[maybe_unused]] const auto add_all = [&](const auto&... parts) {
    return (AddTo(digest, parts) && ...);
  };
  static_assert(
      !requires(T & changeable) { changeable.StateKey(); } || requires { value.StateKey(); },
      "StateKey() must be const.");
  if constexpr (HasOwnStateKey<T>) {
    return AddTo(digest, value.StateKey());
  } else if constexpr (WideInteger<T>) {
    return add_all(static_cast<uint64_t>(value), static_cast<uint64_t>(value >> 64));
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    digest.Add(static_cast<uint64_t>(value));
  } else if constexpr (std::is_floating_point_v<T>) {
    digest.Add(std::bit_cast<uint64_t>(static_cast<double>(value)));
  } else if constexpr (CString<T>) {
    digest.Add(value == nullptr ? "" : value);
  } else if constexpr (StringLike<T>) {
    digest.Add({value.data(), value.size()});
  } else if constexpr (DurationLike<T>) {
    return AddTo(digest, value.count());
  } else if constexpr (OptionalLike<T>) {
    digest.Add(value.has_value());
    return !value.has_value() || AddTo(digest, *value);
  } else if constexpr (VariantLike<T>) {
    digest.Add(value.index());
    return std::visit(add_all, value);
  } else if constexpr (Range<T>) {
    return AddRangeTo(digest, value);
  } else if constexpr (TupleLike<T>) {
    return std::apply(add_all, value);
  } else if constexpr (PlainStruct<T>) {
    return VisitFields(value, add_all);
  } else {
    return false;
  }
  return true;
}

template <class T>
std::optional<uint64_t> FingerprintOf(const T& value) {
  Digest digest;
  return AddTo(digest, value) ? std::optional(digest.value()) : std::nullopt;
}

}  // namespace confute::internal
