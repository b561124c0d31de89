// Reads choices from an input in the native format. Every byte string is valid, and missing bytes
// give defaults.
#pragma once

#include <string_view>

#include "engine/choice/supplier.h"

namespace confute::internal {

// The start of an input, from which its values are read.
std::string_view WithoutSchedule(std::string_view input);

class Decoder final : public Supplier {
 public:
  explicit Decoder(std::string_view input) : Supplier(/*follows_spans=*/false), input_(input) {
    next_byte = input.data();
    end_of_bytes = input.data() + WithoutSchedule(input).size();
  }

  bool Choose(Node& node) override;
  size_t ChooseString(const Node& node, const Alphabet& alphabet, std::span<char> out) override;
  size_t ChooseSchedule(std::span<char> out) override;
  bool CanRetry() override { return next_byte != end_of_bytes; }
  std::optional<std::string_view> input() const override { return input_; }

 private:
  size_t remaining() const { return static_cast<size_t>(end_of_bytes - next_byte); }
  uint64_t ReadNumber(size_t width);
  uint64_t ReadStringSize(const Node& node);

  std::string_view input_;
};

}  // namespace confute::internal
