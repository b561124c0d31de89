// The input that the fuzzer ran last. libFuzzer frees its own copy before it looks for leaks.
#pragma once

#include <cstddef>
#include <string_view>

#include "engine/run/failure.h"
#include "engine/support/limits.h"

namespace confute::internal {

class Harvest;

struct LastInput {
  Harvest* harvest = nullptr;  // With --keep_going.
  bool is_running = false;
  bool has_failed = false;
  RawFailure failure;
  size_t size = 0;
  char bytes[kMaxInputBytes];

  std::string_view view() const { return {bytes, size}; }
};

}  // namespace confute::internal
