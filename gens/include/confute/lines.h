// Writes a contest input as lines of tokens, with one space between tokens and none after the last.
//
//   out.Line(n, edges.size());  // 3 2
//   out.Each(edges);            // 1 2
//                               // 2 3
//
// A token is a number, a character or a string. Ranges, tuples and plain structs are flattened into
// their tokens. Any other type can have a member `void WriteTokens(confute::Lines&) const` that
// calls Tokens.
#pragma once

#include <confute/internal/attributes.h>
#include <confute/internal/fields.h>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

namespace confute {

class Lines;

namespace internal {
std::string TakeText(Lines&& lines);
}  // namespace internal

class Lines {
 public:
  // Adds to the current line, and ends it.
  template <class... Values>
  CONFUTE_INTERNAL_UNCOVERED_INLINE void Line(const Values&... values) {
    Tokens(values...);
    EndLine();
  }

  // One line for each element.
  template <class Range>
  CONFUTE_INTERNAL_UNCOVERED void Each(const Range& range) {
    for (const auto& element : range) Line(element);
  }

  // Adds to the current line.
  template <class... Values>
  CONFUTE_INTERNAL_UNCOVERED_INLINE void Tokens(const Values&... values) {
    (Write(values), ...);
  }

  // Floats never have an exponent. They get the fewest digits that read back as the same value,
  // or from now on exactly this many after the point.
  void SetDecimals(int decimals);

  // Returns all that was written. The view is valid until the next write.
  std::string_view text() const { return {buffer_.data(), size_}; }

 private:
  friend std::string internal::TakeText(Lines&& lines);

  template <class T>
  CONFUTE_INTERNAL_UNCOVERED_INLINE void Write(const T& value) {
    if constexpr (requires { value.WriteTokens(*this); }) {
      value.WriteTokens(*this);
    } else if constexpr (std::is_same_v<T, char>) {
      WriteText({&value, 1});
    } else if constexpr (std::is_floating_point_v<T>) {
      WriteFloat(value);
    } else if constexpr (std::is_enum_v<T>) {
      Write(static_cast<std::underlying_type_t<T>>(value));
    } else if constexpr (std::is_integral_v<T> && sizeof(T) <= sizeof(uint64_t)) {
      WriteInteger(static_cast<std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>>(value));
    } else if constexpr (std::is_convertible_v<const T&, std::string_view>) {
      WriteText(value);
    } else if constexpr (requires { std::begin(value) != std::end(value); }) {
      WriteRange(value);
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
      std::apply([this](const auto&... parts) { this->Tokens(parts...); }, value);
    } else if constexpr (internal::PlainStruct<T>) {
      internal::VisitFields(value, [this](const auto&... fields) { this->Tokens(fields...); });
    } else {
      static_assert(sizeof(T) == 0,
                    "This type has no tokens. Pass its parts, or give it a member "
                    "void WriteTokens(confute::Lines&) const.");
    }
  }

  template <class Range>
  CONFUTE_INTERNAL_UNCOVERED void WriteRange(const Range& range) {
    // Names the value type, since the elements of a std::vector<bool> may be proxies.
    for (const auto& element : range)
      Write<std::iter_value_t<decltype(std::begin(range))>>(element);
  }

  void WriteInteger(int64_t value);
  void WriteInteger(uint64_t value);
  void WriteFloat(float value);
  void WriteFloat(double value);
  void WriteFloat(long double value);
  void WriteText(std::string_view text);
  void EndLine();

  // Returns where a token of up to `size` bytes goes, with room for a line feed after it.
  char* StartToken(size_t size);
  template <class Integer>
  void WriteDigits(Integer value);
  template <class Float>
  void WriteFixed(Float value);

  std::string buffer_;  // Longer than the text, so that numbers are written in place.
  size_t size_ = 0;
  int decimals_ = -1;
};

}  // namespace confute
