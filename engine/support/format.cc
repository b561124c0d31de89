#include "engine/support/format.h"

namespace confute::internal {

std::string FormatErased(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace confute::internal
