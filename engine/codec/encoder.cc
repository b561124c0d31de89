#include "engine/codec/encoder.h"

#include <cstring>

#include "engine/codec/layout.h"
#include "engine/support/bytes.h"

namespace confute::internal {

inline void Encoder::WriteBits(uint64_t bits, size_t width) {
  if (size_ + sizeof(bits) <= room_) [[likely]] {
    std::memcpy(out_ + size_, &bits, sizeof(bits));
  } else if (size_ + width <= room_ && width > 0) {
    std::memcpy(out_ + size_, &bits, width);
  }
  size_ += width;
}

void Encoder::WriteNumber(const Node& node, uint64_t value) {
  if (!node.Has(kUnstored)) WriteBits(value, node.width);
}

void Encoder::WriteString(const Node& node, std::string_view text) {
  if (node.Has(kUnstored)) return;
  if (!node.Has(kTakesRest)) {
    const bool is_long = text.size() >= kLongSize;
    if (is_long) WriteBits(kLongSize, 1);
    WriteBits(text.size(), is_long ? 4 : 1);
  }
  if (size_ + text.size() <= room_) CopyBytes(out_ + size_, text.data(), text.size());
  size_ += text.size();
}

void Encoder::Write(CaseView view, NodeId begin, NodeId end) {
  const Node* node = view.nodes.data() + begin;
  const Node* const last = view.nodes.data() + end;
  while (node != last) {
    if (size_ + sizeof(uint64_t) * static_cast<size_t>(last - node) <= room_) [[likely]] {
      // Spans take no bytes and all numbers are written alike, so this loop seldom branches.
      char* out = out_ + size_;
      for (; node != last && node->kind != Kind::kString && !node->Has(kUnstored); ++node) {
        const uint8_t width = node->width;
        std::memcpy(out, &node->value, sizeof(uint64_t));
        out += width;
      }
      size_ = static_cast<size_t>(out - out_);
      if (node == last) return;
    }
    node->kind == Kind::kString ? WriteString(*node, view.TextOf(*node))
                                : WriteNumber(*node, node->value);
    ++node;
  }
}

std::string Encode(CaseView view) {
  Encoder counter({});
  counter.Write(view, 0, view.size());
  std::string bytes(counter.size(), '\0');
  Encoder(bytes).Write(view, 0, view.size());
  return bytes;
}

}  // namespace confute::internal
