#include "engine/cli/commands.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "engine/cli/named_files.h"
#include "engine/cli/report_files.h"
#include "engine/diagnose/seen_failure.h"
#include "engine/flags/check_plan.h"
#include "engine/process/interrupt.h"
#include "engine/report/check_report.h"
#include "engine/report/fuzzer_log.h"
#include "engine/report/json_report.h"
#include "engine/report/progress.h"
#include "engine/report/text_report.h"
#include "engine/run/random_cases.h"
#include "engine/run/registry.h"
#include "engine/support/error.h"
#include "engine/support/escape.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/listing.h"
#include "engine/worker/forked_runner.h"

namespace confute::internal {
namespace {

constexpr uint64_t kMaxRejectionsPerSample = 1000;

// If the body has to run, a hang in it is cut short.
RunOptions ShowingRun(const Target& target) {
  RunOptions run = DescribingRun(
      target.property, std::min<Duration>(target.Options().time_limit, std::chrono::seconds(2)));
  run.fresh = false;
  return run;
}

Outcome DescribeInput(const Target& target, std::string_view input) {
  Outcome outcome =
      StartRunner(target.property, target.Options().memory)->RunInput(input, ShowingRun(target));
  ThrowIfMisuse(outcome);
  return outcome;
}

template <class... Content>
void SaveJson(const Target& target, const Content&... content) {
  if (target.flags.json)
    WriteFileAtomically(*target.flags.json, FormatJson(target.property, content...));
}

std::string WhyNotFailing(const std::string& file, const Outcome& outcome,
                          const Property& property) {
  if (outcome.verdict == Verdict::kSkipped) return Format("interrupted before {} had failed", file);
  if (outcome.verdict == Verdict::kRejected) {
    return Format("{} does not fail: {} rejects it, because {}", file, property.name,
                  outcome.reject_reason);
  }
  return Format(
      "{} does not fail: {} passes on it in a fresh process. Either the bug is fixed, or this "
      "build lacks the sanitizer that found it, or the failure depended on earlier runs, -timeout "
      "or -rss_limit_mb",
      file, property.name);
}

std::vector<std::string> CorpusFiles(const Flags& flags) {
  std::vector<std::string> files;
  for (const std::string& path : flags.Paths()) {
    if (access(JoinPath(path, ".").c_str(), R_OK) == 0)
      absl::c_move(FilesAt(path), std::back_inserter(files));
  }
  return files;
}

void PrintBugs(const Target& target, std::span<const Bug> bugs) {
  if (bugs.size() > 1)
    PrintToStandardOutput(Format("\nThere are {} different failures.\n", bugs.size()));
  for (const Bug& bug : bugs)
    PrintToStandardOutput("\n" + FormatBug(target.property, bug, target.Command()));
}

std::string FormatEarlyCase(const Target& target, const Bug& bug) {
  std::string text = "confute: the simplest case so far; the full report follows\n" +
                     FormatHeadline(target.property.name, bug.failure) +
                     FormatCall(target.property.name, NoteValues(bug.printed)) + FormatCaveats(bug);
  if (bug.file.empty()) return text;
  return text +
         ForTerminal(Format("Saved until a simpler case replaces it. To run it:\n    {} {}\n",
                            target.Command(), ForShell(bug.file)));
}

void ShowProgressOf(const Target& target, DiagnosisOptions& options, Progress& progress) {
  options.on_status = progress.Callback();
  options.on_early_case = [&](const Bug& bug) { progress.Print(FormatEarlyCase(target, bug)); };
}

// Writes the reports that other tools read. `sample` gives cases, if they are wanted.
void SaveForOtherTools(const Target& target, std::vector<Bug> bugs, std::string_view origin,
                       absl::FunctionRef<std::vector<SurveyedCase>(Runner&)> sample) {
  PropertyReport reports[] = {{target.property, target.Command()}};
  reports[0].triage.emplace().bugs = std::move(bugs);
  SaveSarif(target.flags, reports);
  if (target.flags.pbt_stats)
    reports[0].cases = sample(*StartRunner(target.property, target.Options().memory));
  SavePbtStats(target.flags, reports, origin);
}

void ThrowIfUnsaved(std::span<const Bug> bugs) {
  for (const Bug& bug : bugs) {
    if (!bug.save_error.empty()) throw Error(bug.save_error);
  }
}

}  // namespace

void PrintToStandardOutput(std::string_view text) {
  if (!WriteAll(STDOUT_FILENO, text)) throw SystemError("cannot write to standard output");
}

void WriteOutputs(std::initializer_list<absl::FunctionRef<void()>> writers) {
  std::optional<Error> first_error;
  for (const auto& write : writers) {
    try {
      write();
    } catch (const Error& error) {
      if (!first_error) first_error = error;
    }
  }
  if (first_error) throw Error(*first_error);
}

void PrepareOutputs(const Target& target) {
  SurviveFailedWrites();
  PrepareReportFiles(target.flags);
  PrepareFolder(target.Options().out_folder);
}

int ListCommand() {
  for (const Property& property : Properties())
    PrintToStandardOutput(Format("{}\n", property.name));
  return 0;
}

void DiagnoseFiles(const Target& target, std::span<const std::string> files,
                   const SeenFailure* seen, const std::vector<std::string>& sampled_inputs) {
  Progress progress;
  DiagnosisOptions options = target.Options();
  ShowProgressOf(target, options, progress);
  Diagnoser diagnoser(target.property, options);
  std::optional<std::vector<std::string>> corpus;
  diagnoser.SetKnownFiles([&] {
    if (!corpus) corpus = CorpusFiles(target.flags);
    return std::span(*corpus);
  });
  CatchInterrupts();

  std::vector<std::string> not_failing;
  for (const std::string& file : files) {
    const bool was_seen = seen != nullptr && &file == &files.back();
    SeenFailure source = was_seen ? *seen : SeenFailure{file, {}};
    if (source.save_error.empty()) {
      source.input = target.samples.ReadInput(file);
    } else {
      source.file.clear();
    }
    progress.Show(ForTerminal(Format("running {}", BaseName(file))), true);
    const Outcome outcome = diagnoser.Add(source.input, source.file);
    if (was_seen && outcome.verdict != Verdict::kSkipped) {
      diagnoser.AddIfNotReproduced(std::move(source), outcome.failure);
    } else if (!outcome.failed()) {
      not_failing.push_back(WhyNotFailing(file, outcome, target.property));
      if (target.property.document != nullptr && target.flags.samples.empty())
        not_failing.back() += Format(
            ". If it is a document and no stored input, use --shrink --samples={}", ForShell(file));
    }
  }
  const std::vector<Bug> bugs = diagnoser.Run();
  progress.Clear();
  const std::string complaints = absl::StrJoin(not_failing, "\nconfute: ");
  if (bugs.empty()) throw Error(complaints);
  if (!complaints.empty())
    WriteAll(STDERR_FILENO, ForTerminal(Format("confute: {}\n", complaints)));

  WriteOutputs({[&] { ThrowIfUnsaved(bugs); }, [&] { SaveJson(target, bugs); },
                [&] {
                  SaveForOtherTools(target, bugs, "fuzzing", [&](Runner& runner) {
                    return SurveyInputs(runner, sampled_inputs);
                  });
                },
                [&] { PrintBugs(target, bugs); }});
}

int CheckCommand(const Target& target) {
  CheckPlan plan = PlanCheck(target);
  PrepareOutputs(target);
  Progress progress;
  plan.saves_crash_files = true;
  ShowProgressOf(target, plan.options, progress);
  CatchInterrupts();
  const CheckResult result = RunCheck(target.property, plan);
  progress.Clear();
  const auto print = [&] {
    PrintToStandardOutput(FormatCheckSummary(target.property.name, result));
    PrintBugs(target, result.bugs);
  };
  const auto save_for_others = [&] {
    SaveForOtherTools(target, result.bugs, "at random, apart from the check",
                      [&](Runner& runner) { return SurveyRandomCases(runner, result.seed); });
  };
  WriteOutputs({[&] { ThrowIfUnsaved(result.bugs); }, [&] { SaveJson(target, result); },
                save_for_others, print});
  return result.bugs.empty() ? 0 : kFailureExitCode;
}

int ShrinkCommand(const Target& target) {
  const std::string& file = target.flags.input_file;
  const Listing inputs = FilesToRun(target);
  if (struct stat status{}; stat(file.c_str(), &status) == 0 && S_ISDIR(status.st_mode))
    throw Error(Format("--shrink takes one file; for the folder {}, use --triage", file));
  PrepareOutputs(target);
  for (const std::string& input : inputs.files) RefuseToOverwrite(target.flags, input);
  DiagnoseFiles(target, inputs.files);
  return 0;
}

int ShowCommand(const Target& target) {
  const std::string input = ReadFile(target.flags.input_file);
  PrepareReportFiles(target.flags);
  const Outcome outcome = DescribeInput(target, input);
  const PrintedCase printed = ToPrintedCase(outcome);
  SaveJson(target, std::span<Bug>(), std::span(&printed, 1));
  PrintToStandardOutput(FormatCall(target.property.name, NoteValues(printed)));
  if (outcome.verdict == Verdict::kRejected) {
    PrintToStandardOutput(Format("This case is rejected, because {}.\n", outcome.reject_reason));
  } else if (outcome.failed()) {
    PrintToStandardOutput(FormatHeadline(target.property.name, outcome.failure));
  }
  for (const auto& [file, sample] :
       ReadPossibleSamples(target.property, {target.flags.input_file}).inputs) {
    PrintToStandardOutput(
        "That is the file as an input. As a sample, it is:\n" +
        FormatCall(target.property.name, NoteValues(ToPrintedCase(DescribeInput(target, sample)))));
  }
  return 0;
}

int SampleCommand(const Target& target) {
  PrepareReportFiles(target.flags);
  const DiagnosisOptions options = target.Options();
  const RunOptions run = ShowingRun(target);
  const auto runner = StartRunner(target.property, options.memory);
  Random random(options.seed);
  std::vector<PrintedCase> cases;
  for (uint64_t count = 0, rejected = 0, in_a_row = 0; count < target.flags.sample_count;) {
    Outcome outcome = RunRandomCase(*runner, random.Next(), kSmallCaseIndex, run);
    ThrowIfMisuse(outcome);
    if (outcome.verdict == Verdict::kRejected) {
      ++rejected;
      if (++in_a_row < kMaxRejectionsPerSample) continue;
      throw TooManyRejections(target.property.name, count, rejected, outcome.reject_reason);
    }
    ++count;
    in_a_row = 0;
    PrintedCase printed = ToPrintedCase(std::move(outcome));
    PrintToStandardOutput(FormatCall(target.property.name, NoteValues(printed)));
    if (target.flags.json) cases.push_back(std::move(printed));
  }
  SaveJson(target, std::span<Bug>(), cases);
  return 0;
}

int PrintValuesCommand(const Target& target) {
  int fd = -1;
  if (!absl::SimpleAtoi(target.flags.input_file, &fd)) throw Error("no input was passed");
  const PrintedCase printed = ToPrintedCase(DescribeInput(target, ReadToEnd(fd, "the input")));
  WriteAll(fd, ForFuzzerLog(FormatCall(target.property.name, NoteValues(printed))));
  return 0;
}

}  // namespace confute::internal
