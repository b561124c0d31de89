#include "engine/cli/triage_command.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/cli/commands.h"
#include "engine/cli/named_files.h"
#include "engine/process/interrupt.h"
#include "engine/report/html_report.h"
#include "engine/report/json_report.h"
#include "engine/report/progress.h"
#include "engine/report/triage_report.h"
#include "engine/support/error.h"
#include "engine/support/escape.h"
#include "engine/support/files.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

// Whether an earlier triage wrote this file.
bool IsTriagePage(const std::string& path) {
  if (!path.ends_with(".html")) return false;
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  std::string start(kPageStart.size(), '\0');
  return pread(file.get(), start.data(), start.size(), 0) > 0 && start == kPageStart;
}

// Whether it is the plain copy of some shrunk case's document, which is no input.
bool IsSavedDocument(const std::string& path) {
  const std::string_view name = BaseName(path);
  return name.starts_with("document-") &&
         name.find('.') == std::string_view("document-").size() + 40;
}

std::string DefaultPagePath(const std::string& folder) {
  std::string path = JoinPath(folder, "triage.html");
  struct stat status {};
  for (int number = 2; lstat(path.c_str(), &status) == 0 && !IsTriagePage(path); ++number)
    path = JoinPath(folder, Format("triage-{}.html", number));
  return path;
}

// Throws Error if --html cannot be written, or names an input.
void PreparePage(const Target& target, const Listing& inputs) {
  if (!target.flags.html) return;
  const std::string& page = *target.flags.html;
  struct stat status {};
  if (stat(page.c_str(), &status) != 0) return PrepareFolder(FolderOf(page));
  if (S_ISDIR(status.st_mode)) throw Error(Format("--html needs a file, and {} is a folder", page));
  for (const std::string& input : inputs.files) {
    if (IsSameFile(input, page)) throw Error(Format("--html would overwrite the input {}", input));
  }
}

void SavePage(const Target& target, const Triage& triage) {
  const std::string path =
      target.flags.html ? *target.flags.html : DefaultPagePath(target.Options().out_folder);
  WriteFileAtomically(path, FormatHtml(target.property, triage, target.Command()));
  PrintToStandardOutput(ForTerminal(Format("The page is {}\n", ForShell(path))));
}

unsigned UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::vector<std::string> SecondBuildCommand(const Target& target) {
  if (!target.flags.against) return {};
  std::vector<std::string> command = target.LimitFlags();
  command.insert(command.begin(),
                 {*target.flags.against, Format("--property={}", target.property.name)});
  return command;
}

}  // namespace

int TriageFiles(const Target& target, Listing inputs, std::vector<SeenFailure> seen) {
  PreparePage(target, inputs);
  Progress progress;
  TriagePlan plan = {std::move(inputs), target.Options(), SecondBuildCommand(target),
                     std::move(seen), target.samples};
  plan.options.jobs = target.flags.jobs.value_or(UsableCores());
  plan.options.on_status = progress.Callback();
  CatchInterrupts();
  const std::optional<Triage> triage = RunTriage(target.property, plan);
  progress.Clear();
  if (!triage) {
    WriteAll(STDERR_FILENO, "confute: interrupted; the same --triage goes on from here\n");
    return kInterruptExitCode;
  }
  const auto save_json = [&] {
    if (!target.flags.json) return;
    Triage whole = *triage;
    whole.bugs.insert(whole.bugs.end(), target.failing_regressions.begin(),
                      target.failing_regressions.end());
    WriteFileAtomically(*target.flags.json, FormatJson(target.property, whole));
  };
  const auto print = [&] {
    PrintToStandardOutput(FormatTriage(target.property, *triage, target.Command()));
  };
  WriteOutputs({save_json, print, [&] { SavePage(target, *triage); }});
  return 0;
}

int TriageCommand(const Target& target) {
  Listing inputs = FilesToRun(target);
  PrepareOutputs(target);
  std::erase_if(inputs.files, [&](const std::string& file) {
    return BaseName(file).starts_with(kJournalPrefix) || IsTriagePage(file) ||
           (IsSavedDocument(file) && !target.samples.inputs.contains(file));
  });
  for (const std::string& file : inputs.files) RefuseToOverwrite(target.flags, file);
  return TriageFiles(target, std::move(inputs));
}

}  // namespace confute::internal
