// Asks another build of the target whether cases still fail. Both sides of that talk are here.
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
  // Throws Error if the command does not lead to the property in a program that talks as this one
  // does, or if that lacks one of this build's sanitizers, and so would seem to fix what only that
  // one finds.
  SecondBuild(std::vector<std::string> command, const Property& property,
              const DiagnosisOptions& options);
  SecondBuild(const SecondBuild&) = delete;
  SecondBuild& operator=(const SecondBuild&) = delete;
  ~SecondBuild();

  // Runs there the values that the input has here. To be fixed, they must pass that many times.
  SecondOpinion OpinionOn(std::string_view input, uint32_t runs = 1);
  SecondOpinion OpinionOn(CaseView view) {
    return OpinionOn(EncodeFor(describer_->property(), view));
  }

 private:
  void Stop();

  std::string program_;
  std::unique_ptr<Runner> describer_;  // Of this build.
  Duration time_limit_;
  Descriptor socket_;
  pid_t process_ = 0;
};

// What that build does, until its asker is gone.
void AnswerAsSecondBuild(const Property& property, const DiagnosisOptions& options);

}  // namespace confute::internal
