// Keeps an even sample of the inputs that a fuzzer runs, at almost no cost: the more have run, the
// more are passed over.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/failure/failure.h"
#include "engine/support/random.h"

namespace confute::internal {

class InputSample {
 public:
  // `run` counts from 1.
  void Offer(uint64_t run, std::string_view input) {
    if (run < next_run_) return;
    next_run_ = run + 1 + run / kSlots;
    if (input.size() > kMaxBytes) return;
    slots_[count_ < kSlots ? count_++ : Mix(run) % kSlots] = input;
  }

  std::vector<std::string> Read() const {
    std::vector<std::string> inputs;
    inputs.reserve(count_);
    for (size_t i = 0; i < count_; ++i) inputs.emplace_back(slots_[i].view());
    return inputs;
  }

 private:
  static constexpr size_t kSlots = 500;
  static constexpr size_t kMaxBytes = size_t{1} << 16;

  uint64_t next_run_ = 0;
  size_t count_ = 0;
  FixedText<kMaxBytes> slots_[kSlots];
};

}  // namespace confute::internal
