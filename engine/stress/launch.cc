#include "engine/stress/launch.h"

#include <cstring>

#include "engine/support/format.h"

namespace confute::internal {

std::string DescribeEnding(const Completion& completion, const ProcessLimits& limits) {
  switch (completion.ending) {
    case Ending::kExit:
      return Format("exited with status {}", completion.code);
    case Ending::kSignal:
      return Format("was ended by signal {} ({})", completion.code, strsignal(completion.code));
    case Ending::kTimeLimit:
      return Format("took more than {:g} s", std::chrono::duration<double>(limits.time).count());
    case Ending::kMemoryLimit:
      return Format("used more than {} MiB", limits.memory_bytes >> 20);
    case Ending::kOutputLimit:
      return Format("wrote more than {} MiB", limits.output_bytes >> 20);
    case Ending::kNotStarted:
      break;
  }
  return Format("could not be started: {}", std::strerror(completion.code));
}

}  // namespace confute::internal
