// Says where a result means less than it seems to. Each text is whole lines, or empty.
#pragma once

#include <string>
#include <string_view>

#include "engine/stress/search.h"

namespace confute::internal {

std::string WarnOfSearch(const SearchResult& result);

// Two programs that both fail to read an input often print the same.
std::string WarnOfTypedInput(std::string_view path, std::string_view input);

}  // namespace confute::internal
