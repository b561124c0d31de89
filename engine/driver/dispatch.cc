#include "engine/driver/dispatch.h"

#include "engine/driver/commands.h"

namespace confute::internal {

std::optional<int> RunCommand(const Target& target) {
  switch (target.flags.mode) {
    case Mode::kCheck:
    case Mode::kExhaust:
      return TrialCommand(target);
    case Mode::kShrink:
      return ShrinkCommand(target);
    case Mode::kShow:
      return ShowCommand(target);
    case Mode::kSample:
      return SampleCommand(target);
    case Mode::kPrintValues:
      return PrintValuesCommand(target);
    default:
      return std::nullopt;
  }
}

}  // namespace confute::internal
