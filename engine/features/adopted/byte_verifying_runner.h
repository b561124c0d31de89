// Holds the outcomes of an adopted harness to what its bytes do.
//
// Such a harness can see more than its choices: the size of its input, and the bytes themselves. So
// a failure counts only if it came from the very bytes that its recorded case encodes to. A file
// written from that case then fails in the harness's original build too.
#pragma once

#include <string>

#include "engine/worker/forked_runner.h"

namespace confute::internal {

class ByteReplay {
 public:
  ByteReplay(ForkedRunner& runner, const RunOptions& options);

  Outcome Replay(CaseView edited, const ReplayOptions& replay);
  // After a run on `input`. If no typed case fails as it does, the case is the input itself.
  Outcome SettleInput(Outcome outcome, const std::string& input);
  // After a search or a sweep, which only rehearse.
  Outcome SettleSearch(Outcome outcome);

 private:
  Outcome RunBytes(const std::string& input);
  Outcome Perform(const Outcome& rehearsal);
  bool Stabilize(Outcome& outcome, std::string input);

  ForkedRunner& runner_;
  RunOptions options_;
  RunOptions unbounded_;
};

}  // namespace confute::internal
