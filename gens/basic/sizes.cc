#include <confute/gen/sizes.h>
#include <confute/internal/property.h>

#include <string>

namespace confute::internal {
namespace {

constexpr size_t kMaxMinSize = size_t{1} << 20;

[[noreturn]] void ReportBadSize(std::string_view generator, size_t min_size, std::string_view limit,
                                size_t max_size) {
  ReportMisuse("gen::" + std::string(generator) + ": min_size (" + std::to_string(min_size) +
               ") is above " + std::string(limit) + " (" + std::to_string(max_size) + ")");
}

}  // namespace

SizeRange CheckSizes(std::string_view generator, size_t min_size, size_t max_size) {
  if (min_size > max_size) ReportBadSize(generator, min_size, "max_size", max_size);
  if (min_size > kMaxMinSize) ReportBadSize(generator, min_size, "its limit", kMaxMinSize);
  return {min_size, max_size};
}

}  // namespace confute::internal
