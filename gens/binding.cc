#include <confute/internal/binding.h>

#include <string>

namespace confute::internal {

void ReportUnfitValue(std::string_view value, std::string_view type) {
  ReportMisuse("With<>: the generator made " + std::string(value) +
               ", which does not fit a parameter of type " + std::string(type));
}

}  // namespace confute::internal
