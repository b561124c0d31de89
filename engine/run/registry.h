// The properties, regressions and seeds that were linked into this program.
#pragma once

#include <confute/internal/property.h>

#include <vector>

namespace confute::internal {

std::vector<Property>& Properties();
std::vector<Regression>& Regressions();
std::vector<Seeds>& SeedLists();

}  // namespace confute::internal
