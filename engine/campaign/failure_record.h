// Says how a crash file failed when a campaign found it. It outlasts the build, so that a later run
// can name a bug that no longer fails.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/failure/failure.h"

namespace confute::internal {

struct FailureRecord {
  std::string file;
  Failure failure;  // Without its block of memory, and the stacks of that.
};

// docs/formats.md has the format.
std::string SerializeRecord(const FailureRecord& record);
std::optional<FailureRecord> ParseRecord(std::string_view text);

}  // namespace confute::internal
