// Writes choices as the bytes from which a FuzzedDataProvider reads them.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/codec/codec.h"

namespace confute::internal {

// Fills a fixed buffer from both ends, and keeps counting when it is full.
class ProviderEncoder final : public Encoder {
 public:
  explicit ProviderEncoder(std::span<char> out = {}) : out_(out.data()), room_(out.size()) {}

  void Start(std::span<char> out) override { *this = ProviderEncoder(out); }
  void Write(CaseView view, NodeId begin, NodeId end) override;
  void WriteNumber(const Node& node, uint64_t value) override;
  void WriteString(const Node& node, std::string_view text) override;

  size_t size() const override { return front_ + back_; }
  // Joins the two ends. The result is empty if they did not fit.
  std::string_view Finish() override;

 private:
  bool PrepareToWrite(const Node& node);
  void PushFront(std::string_view bytes);
  void PushBack(uint64_t bits, size_t width);
  template <class T>
  void WriteFloat(T value, T lo, T hi);

  char* out_;
  size_t room_;
  size_t front_ = 0;
  size_t back_ = 0;
  size_t missing_bytes_ = 0;  // What the last string lacks of the size that was asked for.
};

}  // namespace confute::internal
