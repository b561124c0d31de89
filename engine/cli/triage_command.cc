#include "engine/cli/triage_command.h"

#include <unistd.h>

#include "engine/campaign/campaign.h"
#include "engine/cli/commands.h"
#include "engine/cli/named_files.h"
#include "engine/cli/report_files.h"
#include "engine/process/interrupt.h"
#include "engine/report/html.h"
#include "engine/report/progress.h"
#include "engine/report/triage_report.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

// Whether it is the plain copy of some shrunk case's document, which is no input.
bool IsSavedDocument(const std::string& path) {
  const std::string_view name = BaseName(path);
  return name.starts_with("document-") &&
         name.find('.') == std::string_view("document-").size() + 40;
}

std::vector<std::string> SecondBuildCommand(const Target& target) {
  if (!target.flags.against) return {};
  std::vector<std::string> command = target.LimitFlags();
  command.insert(command.begin(),
                 {*target.flags.against, Format("--property={}", target.property.name)});
  return command;
}

}  // namespace

std::optional<Triage> TriageFiles(const Target& target, Listing inputs,
                                  std::vector<SeenFailure> seen) {
  Progress progress;
  TriagePlan plan = {std::move(inputs), target.Options(), SecondBuildCommand(target),
                     std::move(seen), target.samples};
  plan.options.jobs = target.flags.jobs.value_or(UsableCores());
  plan.options.on_status = progress.Callback();
  CatchInterrupts();
  return RunTriage(target.property, plan);
}

int TriageCommand(const Target& target) {
  const Flags& flags = target.flags;
  Listing inputs = FilesToRun(target);
  PrepareOutputs(target);
  const bool is_in_campaign = IsInCampaignFolder(flags.input_file);
  std::erase_if(inputs.files, [&](const std::string& file) {
    return BaseName(file).starts_with(kJournalPrefix) ||
           (file.ends_with(".html") && IsOwnPage(file)) ||
           (!is_in_campaign && IsInCampaignFolder(file)) ||
           (IsSavedDocument(file) && !target.samples.inputs.contains(file));
  });
  for (const std::string& file : inputs.files) RefuseToOverwrite(flags, file);
  const PropertyReport reports[] = {
      {target.property, target.Command(), TriageFiles(target, std::move(inputs))}};
  const std::optional<Triage>& triage = reports[0].triage;
  if (!triage) {
    WriteAll(STDERR_FILENO, "confute: interrupted; the same --triage goes on from here\n");
    return kInterruptExitCode;
  }
  WriteOutputs(
      {[&] { SaveJson(flags, reports); }, [&] { SaveSarif(flags, reports); },
       [&] { PrintToStandardOutput(FormatTriage(target.property, *triage, target.Command())); },
       [&] { SavePage(flags, reports); }});
  return 0;
}

}  // namespace confute::internal
