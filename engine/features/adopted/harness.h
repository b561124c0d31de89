// Wraps an existing libFuzzer harness as a property.
#pragma once

#include <confute/internal/property.h>

#include <cstddef>
#include <cstdint>

namespace confute::internal {

// The harness's own entry points. All but the first may be null.
struct Harness {
  int (*test_one_input)(const uint8_t* data, size_t size) = nullptr;
  int (*initialize)(int* argc, char*** argv) = nullptr;
  size_t (*mutate)(uint8_t* data, size_t size, size_t max_size, unsigned seed) = nullptr;
  size_t (*cross_over)(const uint8_t* first, size_t first_size, const uint8_t* second,
                       size_t second_size, uint8_t* out, size_t max_size, unsigned seed) = nullptr;
};

// `harness` must outlive the result.
Property AdoptedProperty(const Harness& harness);

}  // namespace confute::internal
