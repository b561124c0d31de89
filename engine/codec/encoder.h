// Choices back to the bytes that decode to them.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/choice/case.h"

namespace confute::internal {

// Writes into a fixed buffer, and keeps counting when it is full.
class Encoder {
 public:
  explicit Encoder(std::span<char> out) : out_(out.data()), room_(out.size()) {}

  void Write(CaseView view, NodeId begin, NodeId end);
  void WriteNumber(const Node& node, uint64_t value);
  void WriteString(const Node& node, std::string_view text);

  size_t size() const { return size_; }
  bool fits() const { return size_ <= room_; }

 private:
  void WriteBits(uint64_t bits, size_t width);

  char* out_;
  size_t room_;
  size_t size_ = 0;
};

std::string Encode(CaseView view);

}  // namespace confute::internal
