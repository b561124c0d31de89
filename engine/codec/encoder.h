// Writes choices in the native format, which docs/formats.md describes.
#pragma once

#include <string>

#include "engine/codec/codec.h"

namespace confute::internal {

class NativeEncoder final : public Encoder {
 public:
  explicit NativeEncoder(std::span<char> out = {}) : out_(out.data()), room_(out.size()) {}

  void Start(std::span<char> out) override { *this = NativeEncoder(out); }
  void Write(CaseView view, NodeId begin, NodeId end) override;
  void WriteNumber(const Node& node, uint64_t value) override;
  void WriteString(const Node& node, std::string_view text) override;
  void WriteSchedule(std::string_view schedule) override;
  size_t size() const override { return size_; }
  std::string_view Finish() override { return {out_, size_ < room_ ? size_ : room_}; }

 private:
  void WriteBits(uint64_t bits, size_t width);
  void WriteBytes(std::string_view bytes);

  char* out_;
  size_t room_;
  size_t size_ = 0;
};

// For generators that are run with no property.
inline std::string Encode(CaseView view) { return NativeCodec().Encode(view); }

}  // namespace confute::internal
