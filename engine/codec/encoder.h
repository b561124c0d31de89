// Choices back to the bytes that decode to them.
#pragma once

#include <confute/internal/property.h>

#include <span>
#include <string>
#include <string_view>

#include "engine/choice/case.h"
#include "engine/features/adopted/provider_encoder.h"

namespace confute::internal {

// Writes into a fixed buffer, and keeps counting when it is full.
class Encoder {
 public:
  explicit Encoder(std::span<char> out, Codec codec = Codec::kNative)
      : out_(out.data()),
        room_(out.size()),
        is_for_provider_(codec == Codec::kProvider),
        provider_(out) {}

  void Write(CaseView view, NodeId begin, NodeId end);
  void WriteNumber(const Node& node, uint64_t value);
  void WriteString(const Node& node, std::string_view text);

  size_t size() const { return size_ + provider_.size(); }
  bool fits() const { return size() <= room_; }
  // What was written, cut to fit. Nothing may be written after this.
  std::string_view Finish() {
    return is_for_provider_ ? provider_.Finish() : std::string_view(out_, fits() ? size_ : room_);
  }

 private:
  void WriteBits(uint64_t bits, size_t width);

  char* out_;
  size_t room_;
  size_t size_ = 0;
  bool is_for_provider_;
  ProviderEncoder provider_;
};

// The input that gives `property` this case. The other way is ForkedRunner::Decode.
std::string EncodeFor(const Property& property, CaseView view);

// In the native codec, for generators that are run with no property.
std::string Encode(CaseView view);

}  // namespace confute::internal
