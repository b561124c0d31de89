#include <confute/internal/conversion.h>

#include <string>

namespace confute::internal {

void ReportUnfitValue(std::string_view value, std::string_view type) {
  ReportMisuse("With<>: the generator made " + std::string(value) +
               ", which does not fit the type " + std::string(type));
}

}  // namespace confute::internal
