#include "engine/cli/dispatch.h"

#include "engine/cli/commands.h"
#include "engine/cli/corpus_commands.h"
#include "engine/cli/triage_command.h"
#include "engine/triage/second_build.h"

namespace confute::internal {

std::optional<int> RunCommand(const Target& target) {
  switch (target.flags.mode) {
    case Mode::kCheck:
    case Mode::kExhaust:
      return CheckCommand(target);
    case Mode::kShrink:
      return ShrinkCommand(target);
    case Mode::kTriage:
      return TriageCommand(target);
    case Mode::kAnswer:
      AnswerAsSecondBuild(target.property, target.Options());
      return 0;
    case Mode::kExport:
      return ExportCommand(target);
    case Mode::kImport:
      return ImportCommand(target);
    case Mode::kReduce:
      return ReduceCommand(target);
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
