#include "engine/cli/hunt.h"

#include <sys/stat.h>
#include <unistd.h>

#include <utility>

#include "engine/cli/campaign_end.h"
#include "engine/cli/campaign_status.h"
#include "engine/cli/commands.h"
#include "engine/cli/report_files.h"
#include "engine/failure/identity.h"
#include "engine/fuzz/hunt_rounds.h"
#include "engine/fuzz/libfuzzer_setup.h"
#include "engine/process/interrupt.h"
#include "engine/report/totals_report.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/sha1.h"

namespace confute::internal {
namespace {

// libFuzzer says that it wrote a crash file even if the disk took none or a part of it. Returns the
// reason if the file cannot be made whole.
std::string CompleteCrashFile(const std::string& file, std::string_view input) {
  if (!file.ends_with(Sha1Hex(input))) return "";
  struct stat status {};
  if (lstat(file.c_str(), &status) == 0) {
    if (!S_ISREG(status.st_mode) || std::cmp_greater_equal(status.st_size, input.size())) return "";
    unlink(file.c_str());
  }
  return TryToSave(file, input);
}

// Reports on a failure that ended a hunt, or returns nothing if none did.
std::optional<int> DiagnoseHunt(const Target& target, const LastInput& last, FuzzerEnd end,
                                const HuntLog& log) {
  std::vector<std::string> files = log.FailingFiles();
  // libFuzzer cannot save an input that raises a signal for which it has no handler.
  if (files.empty() && end == FuzzerEnd::kFailed)
    files.push_back(JoinPath(target.Options().out_folder, NameCrashFile(last.view()).data()));
  if (files.empty() && end == FuzzerEnd::kError)
    throw Error("libFuzzer stopped with an error, and saved no input");
  if (files.empty()) return std::nullopt;
  const SeenFailure seen = {files.back(), Identify(last.failure), std::string(last.view()),
                            CompleteCrashFile(files.back(), last.view())};
  DiagnoseFiles(target, files, last.has_failed ? &seen : nullptr, last.sample.Read());
  return kFailureExitCode;
}

// Runs libFuzzer with nothing but a log. The runs of its own children cannot be counted, and a job
// leaves all reports to its campaign.
std::optional<int> HuntWithoutStatus(Target& target, const Mapping<LastInput>& last_input) {
  const bool is_job = target.flags.job_memory.has_value();
  HuntLog log(*last_input, is_job ? HuntLog::Echo::kOwnLines : HuntLog::Echo::kAll,
              [](std::string_view lines) { WriteAll(STDERR_FILENO, lines); });
  const std::optional<FuzzerEnd> end = RunRounds(target, last_input, {}, log, [] {});
  if (!end) return std::nullopt;
  if (end == FuzzerEnd::kUsageError) return kUsageExitCode;
  if (is_job) return 0;
  if (const std::optional<int> code = DiagnoseHunt(target, *last_input, *end, log)) return code;
  const PropertyReport reports[] = {{target.property, target.Command()}};
  SaveJson(target.flags, reports);
  SaveSarif(target.flags, reports);
  PrintToStandardOutput(DescribeNoFailure(reports[0], end == FuzzerEnd::kInterrupted));
  return 0;
}

std::optional<int> HuntWithStatus(Target& target, const Mapping<LastInput>& last_input) {
  const Flags& flags = target.flags;
  LastInput& last = *last_input;
  Campaign campaign(target.property.name, flags.keep_going ? flags.out : std::nullopt);
  last.saved.SetFolders(campaign, target.Options().out_folder, "");
  CampaignStatus status({&campaign});
  HuntLog log(last,
              flags.EngineFlag("verbosity") ? HuntLog::Echo::kAll : HuntLog::Echo::kWithoutProgress,
              [&](std::string_view lines) { status.Print(lines); });
  const auto tick = [&] {
    campaign.Advance(status.TakeElapsed(), last.counts());
    status.Update();
  };
  std::vector<std::string> arguments;
  if (flags.Paths().empty()) arguments = {"-reload=0", campaign.corpus_folder()};
  std::optional<FuzzerEnd> end = FuzzerEnd::kFinished;
  std::string problem;
  try {
    end = RunRounds(target, last_input, arguments, log, tick);
    if (!end) return std::nullopt;
  } catch (const Error& error) {
    // The failures that were saved so far are still worth a triage.
    if (!last.saved.has_kept_any()) throw;
    status.Print(Format("confute: {}\n", problem = error.what()));
  }
  campaign.Advance(status.TakeElapsed(), last.counts());
  status.Finish();
  const bool has_failed =
      !flags.keep_going && (end == FuzzerEnd::kFailed || !log.FailingFiles().empty());
  if (has_failed || (end == FuzzerEnd::kUsageError && last.has_loaded_corpus))
    status.Print(FormatTotals(target.property.name, campaign.totals()));
  if (end == FuzzerEnd::kUsageError) return kUsageExitCode;
  if (const std::optional<int> code =
          flags.keep_going ? std::nullopt : DiagnoseHunt(target, last, *end, log))
    return code;
  CampaignEnd report;
  report.Add(target, campaign, last.sample.Read(), problem);
  return report.Finish(flags);
}

}  // namespace

void CheckHuntArguments(const Flags& flags) {
  for (const char* name : {"runs", "max_total_time", "max_len"}) flags.EngineNumber(name);
  for (const std::string& path : flags.Paths()) {
    if (access(path.c_str(), R_OK) != 0) throw SystemError(Format("cannot read {}", path));
  }
  for (const char* name : {"fork", "jobs"}) {
    if (flags.keep_going && flags.EngineNumber(name) > 0)
      throw Error(Format("--keep_going cannot be used with -{}", name));
  }
}

std::optional<int> Hunt(Target& target, const Mapping<LastInput>& last_input) {
  const Flags& flags = target.flags;
  PrepareOutputs(target);
  CheckHuntArguments(flags);
  const bool has_own_children = flags.EngineNumber("fork") > 0 || flags.EngineNumber("jobs") > 0;
  const bool has_status = flags.keep_going || (StartsFuzzing(flags) && !has_own_children);
  return has_status && !flags.job_memory ? HuntWithStatus(target, last_input)
                                         : HuntWithoutStatus(target, last_input);
}

}  // namespace confute::internal
