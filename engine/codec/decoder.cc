#include "engine/codec/decoder.h"

#include <algorithm>
#include <cstring>

#include "engine/choice/floats.h"
#include "engine/choice/integers.h"
#include "engine/codec/layout.h"
#include "engine/support/bytes.h"

namespace confute::internal {
namespace {

uint64_t FoldInteger(const Node& node, uint64_t bits) {
  const uint64_t value = node.Has(kSigned) ? SignExtend(bits, node.width) : bits;
  if (InRange(node, value)) [[likely]]
    return value;
  // Counting from the bound nearest to zero keeps zero bytes the simplest.
  const uint64_t offset = bits % (node.hi - node.lo + 1);
  return IntegerOrigin(node) == node.hi ? node.hi - offset : node.lo + offset;
}

}  // namespace

std::string_view WithoutSchedule(std::string_view input) {
  if (input.size() < kScheduleFooterSize) return input;
  const size_t footer = input.size() - kScheduleFooterSize;
  uint16_t size = 0;
  uint64_t marker = 0;
  uint64_t expected = 0;
  // A call of memcmp would show the marker to the fuzzer.
  std::memcpy(&size, &input[footer], sizeof(size));
  std::memcpy(&marker, &input[footer + sizeof(size)], sizeof(marker));
  std::memcpy(&expected, kScheduleMarker.data(), sizeof(expected));
  return marker == expected && size <= footer ? input.substr(0, footer - size) : input;
}

size_t Decoder::ChooseSchedule(std::span<char> out) {
  const std::string_view end = input_.substr(WithoutSchedule(input_).size());
  if (end.empty()) return 0;
  return end.substr(0, end.size() - kScheduleFooterSize).copy(out.data(), out.size());
}

inline uint64_t Decoder::ReadNumber(size_t width) {
  uint64_t bits = 0;
  if (remaining() >= sizeof(bits)) [[likely]] {
    std::memcpy(&bits, next_byte, sizeof(bits));
    next_byte += width;
    return Truncate(bits, width);
  }
  for (size_t i = 0; i < width && next_byte != end_of_bytes; ++i) {
    bits |= uint64_t{static_cast<uint8_t>(*next_byte++)} << (8 * i);
  }
  return bits;
}

bool Decoder::Choose(Node& node) {
  if (next_byte == end_of_bytes) return false;
  const uint64_t bits = ReadNumber(node.width);
  if (node.kind == Kind::kElement) {
    node.value = (bits & kMoreMask) != 0 ? node.hi : node.lo;
  } else {
    node.value = node.kind == Kind::kFloat ? FoldFloat(node, bits) : FoldInteger(node, bits);
  }
  return true;
}

uint64_t Decoder::ReadStringSize(const Node& node) {
  uint64_t size = ReadNumber(1);
  if (size == kLongSize && node.hi >= kLongSize) size = ReadNumber(4);
  return size <= node.hi ? size : node.lo + size % (node.hi - node.lo + 1);
}

size_t Decoder::ChooseString(const Node& node, const Alphabet& /*alphabet*/, std::span<char> out) {
  const uint64_t wanted = node.Has(kTakesRest) ? node.hi : ReadStringSize(node);
  const auto size = static_cast<size_t>(std::min<uint64_t>({wanted, remaining(), out.size()}));
  CopyBytes(out.data(), next_byte, size);
  next_byte += size;
  return size;
}

}  // namespace confute::internal
