// Tells the reports of UBSan that end the program from those that it goes on after.
#pragma once

#include <string_view>

namespace confute::internal {

// Call it from UBSan's hook, with UBSan's name for the error.
bool IsUndefinedBehaviorFatal(std::string_view cause);

}  // namespace confute::internal
