// Failing cases, before they are shrunk.
#pragma once

#include <compare>
#include <map>
#include <string>

#include "engine/choice/size.h"
#include "engine/run/outcome.h"

namespace confute::internal {

struct FailingCase {
  Failure failure;
  Case best;
  Duration time{};  // That its run took.
};

// The smallest case seen of each failure.
class FailingCases {
 public:
  void Add(const Outcome& outcome) {
    // A request that only an edited case makes impossible is no bug of the user's.
    if (!outcome.failed() || outcome.failure.kind == FailureKind::kMisuse) return;
    const auto [known, is_new] = by_id_.try_emplace(outcome.failure.id);
    if (is_new || std::is_lt(CompareSize(outcome.recorded, known->second.best))) {
      known->second = {outcome.failure, outcome.recorded, outcome.time};
    }
  }

  const std::map<std::string, FailingCase>& by_id() const { return by_id_; }

 private:
  std::map<std::string, FailingCase> by_id_;
};

}  // namespace confute::internal
