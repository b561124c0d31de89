// The bounds on the size of a string or container.
#pragma once

#include <confute/internal/constraints.h>

#include <cstddef>
#include <string_view>

namespace confute {
namespace gen {

struct SizeOptions {
  size_t min_size = 0;
  size_t max_size = internal::kUnbounded;
};

}  // namespace gen

namespace internal {

// Reports misuse if no size is possible.
SizeRange CheckSizes(std::string_view generator, size_t min_size, size_t max_size);

}  // namespace internal
}  // namespace confute
