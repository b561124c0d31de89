// Asks another build of the target whether cases still fail. This file has both ends of the
// protocol.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

#include "engine/diagnose/diagnoser.h"
#include "engine/support/files.h"

namespace confute::internal {

class SecondBuild {
 public:
  // Throws Error if the command does not run the property with the same protocol. It also does if
  // that build lacks one of this build's sanitizers, and so would seem to fix the bugs that only it
  // finds.
  SecondBuild(std::vector<std::string> command, const Property& property,
              const DiagnosisOptions& options);
  SecondBuild(const SecondBuild&) = delete;
  SecondBuild& operator=(const SecondBuild&) = delete;
  ~SecondBuild();

  // Runs the values that `input` has in this build in the other one. To count as fixed, they must
  // pass `runs` times.
  SecondBuildResult ResultOf(std::string_view input, uint32_t runs = 1);
  SecondBuildResult ResultOf(CaseView view) {
    return ResultOf(EncodeFor(describer_->property(), view));
  }

 private:
  void Stop();

  std::string program_;
  std::unique_ptr<Runner> describer_;  // Runs cases in this build.
  Duration time_limit_;
  Descriptor socket_;
  pid_t process_ = 0;
};

// Runs in the second build, and answers until the first one closes the socket.
void AnswerAsSecondBuild(const Property& property, const DiagnosisOptions& options);

}  // namespace confute::internal
