// Generators of valid Unicode text: no surrogate code points, and no overlong or cut sequences.
//
//   gen::Utf8({.max_size = 20})
//   gen::Utf16({.min_code_point = U'α', .max_code_point = U'ω'})
#pragma once

#include <confute/internal/choice_list.h>
#include <confute/source.h>

#include <string>

namespace confute {
namespace gen {

struct UnicodeOptions {
  size_t min_size = 0;  // In code points.
  size_t max_size = internal::kUnbounded;
  char32_t min_code_point = 0;
  char32_t max_code_point = 0x10FFFF;
};

}  // namespace gen

namespace internal {

// Compiled into the engine for the three string types.
template <class String>
class UnicodeGenerator : public NodeGenerator<UnicodeGenerator<String>, String> {
 public:
  explicit UnicodeGenerator(const gen::UnicodeOptions& options);

  String DrawNode(Source& source, Tag tag) const;
  bool Invert(const String& text, ChoiceList& out) const;

 private:
  SizeRange size_;
  char32_t first_;
  char32_t last_;
};

}  // namespace internal

namespace gen {

// Shrinks towards shorter text, then as Text does. Beyond ASCII it shrinks towards notable code
// points, such as the first of each encoded length, and then towards lower ones.
internal::UnicodeGenerator<std::string> Utf8(const UnicodeOptions& options = {});

// These shrink towards shorter text, then as Text does, then towards lower code points.
internal::UnicodeGenerator<std::u16string> Utf16(const UnicodeOptions& options = {});
internal::UnicodeGenerator<std::u32string> Utf32(const UnicodeOptions& options = {});

}  // namespace gen
}  // namespace confute
