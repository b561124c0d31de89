// Compares a solution's output with the correct one.
#pragma once

#include <confute/internal/contest.h>

#include <optional>
#include <string>
#include <string_view>

namespace confute::internal {

// Says where they first differ, if they do: `token 3, on line 2: expected "5", found "4"`.
std::optional<std::string> FindDifference(std::string_view found, std::string_view expected,
                                          const CompareOptions& options);

}  // namespace confute::internal
