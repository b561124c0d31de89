// Runs single random cases, and decides when too many cases have been rejected.
#pragma once

#include <cstdint>
#include <string_view>

#include "engine/run/runner.h"
#include "engine/support/error.h"

namespace confute::internal {

// The index sets the size of a case; see StyleOfCase. This one is past the simplest cases and
// before the large ones.
inline constexpr uint64_t kSmallCaseIndex = 12;

// Runs a sweep of one case, which depends only on `seed` and `index`.
Outcome RunRandomCase(Runner& runner, uint64_t seed, uint64_t index, const RunOptions& options);

struct RejectionLimit {
  uint64_t initial;                // The rejections allowed before any case has passed.
  uint64_t per_pass = UINT64_MAX;  // Each pass allows this many more.

  uint64_t Allowed(uint64_t passed) const {
    return passed > (UINT64_MAX - initial) / per_pass ? UINT64_MAX : initial + per_pass * passed;
  }
  bool IsReached(uint64_t passed, uint64_t rejected) const { return rejected >= Allowed(passed); }
};

// `name` is that of the property or generator. `last_reason` may be null.
Error TooManyRejections(std::string_view name, uint64_t passed, uint64_t rejected,
                        const char* last_reason);

}  // namespace confute::internal
