// Generators of a fixed number of bytes or bits. They shrink towards zeros.
#pragma once

#include <confute/internal/inversion.h>
#include <confute/source.h>

#include <cstddef>
#include <string_view>
#include <tuple>

namespace confute::internal {

// One string, so that a memcmp with a magic value can be answered at once.
template <class Array>
struct ByteArrayGenerator : NodeGenerator<ByteArrayGenerator<Array>, Array> {
  static constexpr size_t kSize = std::tuple_size_v<Array>;

  CONFUTE_INTERNAL_UNCOVERED_INLINE static Array DrawNode(Source& source, Tag tag) {
    static constexpr StringRange kRange = {
        .size = {kSize, kSize}, .is_text = std::is_same_v<typename Array::value_type, char>};
    Array array{};
    ChooserOf(source).String(tag, kRange).copy(reinterpret_cast<char*>(array.data()), kSize);
    return array;
  }

  static bool Invert(const Array& array, ChoiceList& out) {
    return out.String({reinterpret_cast<const char*>(array.data()), kSize});
  }
};

template <class Bitset>
struct BitsetGenerator : NodeGenerator<BitsetGenerator<Bitset>, Bitset> {
  CONFUTE_INTERNAL_UNCOVERED_INLINE static Bitset DrawNode(Source& source, Tag tag) {
    Chooser& chooser = ChooserOf(source);
    chooser.OpenGroup(tag);
    const SpanCloser closer(chooser);
    Bitset bits;
    // From the top, so that low bits are the simpler ones.
    for (size_t i = bits.size(); i-- > 0;) bits[i] = chooser.Unsigned({}, 0, 1) == 1;
    return bits;
  }

  static bool Invert(const Bitset& bits, ChoiceList& out) {
    for (size_t i = bits.size(); i-- > 0;) out.Integer(bits[i] ? 1 : 0);
    return true;
  }
};

}  // namespace confute::internal
