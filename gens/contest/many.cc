#include <confute/gen/integers.h>
#include <confute/gen/many.h>

#include "engine/support/format.h"

namespace confute::internal {

void ReportNegativeSize(int64_t size) {
  ReportMisuse(Format("a bound on a size is {}, and cannot be negative", size));
}

SizeRange CheckManySizes(std::string_view generator, const gen::ManyOptions& options) {
  constexpr size_t kDefaultMaxSize = 1'000'000;
  const size_t max = options.max_size == kUnbounded
                         ? std::max<size_t>(options.min_size, kDefaultMaxSize)
                         : size_t{options.max_size};
  if (max > kMaxRecipeElements) {
    ReportMisuse(
        Format("gen::{}: max_size is {}, and the limit is {}", generator, max, kMaxRecipeElements));
  }
  if (options.min_size > max) CheckSizes(generator, options.min_size, max);
  return {options.min_size, max};
}

SizeGenerator::SizeGenerator(int lo, int hi)
    : range_{static_cast<size_t>(lo), static_cast<size_t>(hi)} {
  if (lo < 0 || lo > hi)
    ReportBadBounds("Sizes", lo, hi, lo < 0 ? "a size cannot be negative" : "the range is empty");
}

}  // namespace confute::internal
