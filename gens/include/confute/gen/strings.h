// Generators of text and bytes. Both shrink towards shorter values. Text then shrinks towards
// digits, lower case, upper case and other printable characters, in that order. Bytes shrink to 0.
#pragma once

#include <confute/gen/sizes.h>
#include <confute/internal/choice_list.h>
#include <confute/source.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace confute {
namespace gen {

struct TextOptions {
  size_t min_size = 0;  // In characters.
  size_t max_size = internal::kUnbounded;
  std::string_view alphabet = {};  // The characters to use, in UTF-8. If empty, all of ASCII.
};

}  // namespace gen

namespace internal {

bool InvertString(std::string_view bytes, const StringRange& range, ChoiceList& out);

template <class T>
class StringGenerator : public NodeGenerator<StringGenerator<T>, T> {
 public:
  constexpr explicit StringGenerator(const StringRange& range) : range_(range) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawNode(Source& source, Tag tag) const {
    const std::string_view bytes = ChooserOf(source).String(tag, range_);
    const auto* first = reinterpret_cast<const typename T::value_type*>(bytes.data());
    return Copy(first, bytes.size());
  }

  CONFUTE_INTERNAL_UNCOVERED bool Invert(const T& value, ChoiceList& out) const {
    return InvertString({reinterpret_cast<const char*>(value.data()), value.size()}, range_, out);
  }

 private:
  // Flattened, because the standard library's own branches would count as coverage.
  [[gnu::flatten]] CONFUTE_INTERNAL_UNCOVERED static T Copy(const typename T::value_type* first,
                                                            size_t size) {
    return T(first, first + size);
  }

  StringRange range_;
};

class TextGenerator : public NodeGenerator<TextGenerator, std::string> {
 public:
  explicit TextGenerator(const gen::TextOptions& options);
  TextGenerator(const TextGenerator& other);
  TextGenerator& operator=(const TextGenerator& other);
  ~TextGenerator();

  std::string DrawNode(Source& source, Tag tag) const;
  bool Invert(const std::string& text, ChoiceList& out) const;

 private:
  StringRange range_;
  // The characters beyond ASCII. In the stored string, byte 0x80 + i stands for wide_[i].
  std::vector<std::string> wide_;
};

using BytesGenerator = StringGenerator<std::vector<uint8_t>>;

}  // namespace internal

namespace gen {

// A std::string over an alphabet. For one with any bytes, use Any<std::string>().
inline internal::TextGenerator Text(const TextOptions& options = {}) {
  return internal::TextGenerator(options);
}

// A std::vector<uint8_t>.
internal::BytesGenerator Bytes(const SizeOptions& options = {});

// All that is left of the input, as a std::vector<uint8_t>. With nothing drawn before it, a sample
// file serves as a seed just as it is. Later draws get their simplest values.
internal::BytesGenerator Rest();

}  // namespace gen
}  // namespace confute
