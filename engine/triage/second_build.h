// Asks another build of the target whether inputs still fail. Both sides of that talk are here.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

#include "engine/support/files.h"
#include "engine/triage/investigator.h"

namespace confute::internal {

// The names and types of what the property draws from an empty input, a line for each.
std::string ArgumentsOf(ForkedRunner& runner);

class SecondBuild {
 public:
  // Throws Error if the command does not lead to the property in a Confute program, or if that
  // has other arguments, and so would read the same bytes as other values, or lacks one of this
  // build's sanitizers, and so would seem to fix what only that one finds.
  SecondBuild(std::vector<std::string> command, std::string_view arguments);
  SecondBuild(const SecondBuild&) = delete;
  SecondBuild& operator=(const SecondBuild&) = delete;
  ~SecondBuild();

  // How the input fails there, in a line. Empty if it does not.
  std::string FailureOn(std::string_view input);

 private:
  void Stop();

  std::string program_;
  Descriptor socket_;
  pid_t process_ = 0;
};

// What that build does, until its asker is gone.
void AnswerAsSecondBuild(const Property& property, const InvestigationOptions& options);

}  // namespace confute::internal
