#include "engine/codec/encoder.h"

#include <cstring>

#include "engine/codec/layout.h"
#include "engine/support/bytes.h"

namespace confute::internal {

inline void NativeEncoder::WriteBits(uint64_t bits, size_t width) {
  if (size_ + sizeof(bits) <= room_) [[likely]] {
    std::memcpy(out_ + size_, &bits, sizeof(bits));
  } else if (size_ + width <= room_ && width > 0) {
    std::memcpy(out_ + size_, &bits, width);
  }
  size_ += width;
}

inline void NativeEncoder::WriteBytes(std::string_view bytes) {
  if (size_ + bytes.size() <= room_) CopyBytes(out_ + size_, bytes.data(), bytes.size());
  size_ += bytes.size();
}

void NativeEncoder::WriteNumber(const Node& node, uint64_t value) {
  WriteBits(value, node.stored_width);
}

void NativeEncoder::WriteString(const Node& node, std::string_view text) {
  if (node.Has(kUnstored)) return;
  if (!node.Has(kTakesRest)) {
    const bool is_long = text.size() >= kLongSize;
    if (is_long) WriteBits(kLongSize, 1);
    WriteBits(text.size(), is_long ? 4 : 1);
  }
  WriteBytes(text);
}

void NativeEncoder::WriteSchedule(std::string_view schedule) {
  if (schedule.empty()) return;
  WriteBytes(schedule);
  WriteBits(schedule.size(), sizeof(uint16_t));
  WriteBytes(kScheduleMarker);
}

void NativeEncoder::Write(CaseView view, NodeId begin, NodeId end) {
  const std::span nodes = view.nodes.subspan(begin, end - begin);
  if (view.text.empty() && size_ + sizeof(uint64_t) * nodes.size() <= room_) {
    // Without strings, every node can be written the same way, since a span's width is zero.
    char* out = out_ + size_;
    for (const Node& node : nodes) {
      const size_t width = node.stored_width;
      std::memcpy(out, &node.value, sizeof(uint64_t));
      out += width;
    }
    size_ = static_cast<size_t>(out - out_);
    return;
  }
  for (const Node& node : nodes) {
    if (node.kind == Kind::kString) {
      WriteString(node, view.TextOf(node));
    } else {
      WriteBits(node.value, node.stored_width);
    }
  }
}

std::string Codec::Encode(CaseView view) const {
  const std::unique_ptr<Encoder> encoder = MakeEncoder();
  std::string bytes(encoder->Measure(view), '\0');
  encoder->WriteCase(view, bytes);
  return bytes;
}

const Codec& NativeCodec() {
  struct Native final : Codec {
    std::unique_ptr<Encoder> MakeEncoder() const override {
      return std::make_unique<NativeEncoder>();
    }
  };
  static constexpr Native kNative;
  return kNative;
}

}  // namespace confute::internal
