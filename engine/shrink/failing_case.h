// A failure together with a case that shows it, and a collection of one case for each failure.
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
  Duration time{};  // How long its run took.
};

// Keeps the smallest case seen for each failure id.
class FailingCases {
 public:
  void Add(const Outcome& outcome) {
    // An edit can give a generator impossible bounds. That is not a bug in the user's code.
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
