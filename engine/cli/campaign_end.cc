#include "engine/cli/campaign_end.h"

#include <unistd.h>

#include <map>
#include <set>

#include "absl/algorithm/container.h"
#include "engine/cli/commands.h"
#include "engine/cli/coverage_command.h"
#include "engine/cli/report_files.h"
#include "engine/cli/triage_command.h"
#include "engine/process/interrupt.h"
#include "engine/report/blocker_report.h"
#include "engine/report/failure_details.h"
#include "engine/report/progress.h"
#include "engine/report/totals_report.h"
#include "engine/report/triage_report.h"
#include "engine/support/escape.h"
#include "engine/support/format.h"
#include "engine/worker/forked_runner.h"

namespace confute::internal {
namespace {

// So many of each bug's files count toward coverage. Each costs a process.
constexpr size_t kFailingInputsPerBug = 20;

std::vector<PastFailure> FindPastFailures(const std::vector<Campaign::Found>& failures,
                                          const Triage& triage) {
  std::map<std::string, PastFailure> past;
  std::set<std::string> still_failing;
  for (const Campaign::Found& found : failures) {
    if (!found.can_be_mended || !absl::c_binary_search(triage.passing, found.file))
      still_failing.insert(found.failure.id);
    past.try_emplace(found.failure.id, PastFailure{found.failure, {}})
        .first->second.files.push_back(found.file);
  }
  for (const Bug& bug : triage.bugs) still_failing.insert(bug.failure.id);
  std::vector<PastFailure> passing;
  for (auto& [id, failure] : past) {
    if (!still_failing.contains(id)) passing.push_back(std::move(failure));
  }
  return passing;
}

void NoteWhichRepeat(const std::vector<Campaign::Found>& failures, const Triage& triage,
                     const Campaign& campaign) {
  std::set<std::string> repeating_files;
  for (const Bug& bug : triage.bugs) {
    if (bug.is_reproducible) repeating_files.insert(bug.inputs.begin(), bug.inputs.end());
  }
  std::map<std::string, std::pair<const Failure*, bool>> verdicts;
  for (const Campaign::Found& found : failures) {
    if (found.can_be_mended) continue;
    verdicts.try_emplace(found.failure.id, &found.failure, false).first->second.second |=
        repeating_files.contains(found.file);
  }
  for (const auto& [id, verdict] : verdicts)
    campaign.NoteWhetherItRepeats(*verdict.first, verdict.second);
}

}  // namespace

std::string DescribeNoFailure(const PropertyReport& report, bool was_interrupted) {
  const bool is_clean = report.failing_regressions.empty();
  return was_interrupted ? Format("The hunt in {} was interrupted, with nothing {}found so far.\n",
                                  report.property.name, is_clean ? "" : "more ")
                         : Format("No {}failure of {} was found.\n", is_clean ? "" : "other ",
                                  report.property.name);
}

CampaignEnd::CampaignEnd() : was_interrupted_(IsInterrupted()) {
  ForgetInterrupt();
  CatchInterrupts();
}

void CampaignEnd::Add(const Target& target, Campaign& campaign,
                      std::vector<std::string> sampled_inputs, std::string error) {
  PropertyReport& report = reports_.emplace_back(PropertyReport{target.property, target.Command()});
  report.failing_regressions = target.failing_regressions;
  report.totals = campaign.totals();
  report.error = std::move(error);
  AddBugs(target, campaign, report);
  if (is_cut_short_) return;
  Print(DescribeBugs(report, campaign));
  if (IsInterrupted() || !report.error.empty()) return;
  if (target.flags.EngineNumber("runs") == 0) sampled_inputs = campaign.LoadSample();
  AddBlockers(target, campaign, sampled_inputs, report);
  DeferError([&] { campaign.SaveSample(sampled_inputs); });
  if (target.flags.keep_going || target.flags.pbt_stats)
    report.cases =
        SurveyInputs(*StartRunner(target.property, target.Options().memory), sampled_inputs);
}

void CampaignEnd::AddBugs(const Target& target, Campaign& campaign, PropertyReport& report) {
  const std::vector<Campaign::Found> failures = campaign.Failures();
  if (failures.empty()) return;
  Listing files;
  std::vector<SeenFailure> seen;
  std::set<std::string> seen_ids;
  for (const Campaign::Found& found : failures) {
    files.files.push_back(found.file);
    if (!found.can_be_mended && seen_ids.insert(found.failure.id).second)
      seen.push_back({found.file, found.failure});
  }
  if (!IsInterrupted()) report.triage = TriageFiles(target, std::move(files), std::move(seen));
  is_cut_short_ |= !report.triage;
  if (!report.triage) return;
  absl::c_stable_sort(report.triage->bugs, [](const Bug& a, const Bug& b) {
    return IsMoreSevere(a.failure, b.failure);
  });
  DeferError([&] { NoteWhichRepeat(failures, *report.triage, campaign); });
  report.no_longer_failing = FindPastFailures(failures, *report.triage);
}

void CampaignEnd::AddBlockers(const Target& target, const Campaign& campaign,
                              const std::vector<std::string>& sampled_inputs,
                              PropertyReport& report) {
  if (campaign.totals().counts.runs == 0) return;
  Progress progress;
  DiagnosisOptions options = target.Options();
  options.on_status = progress.Callback();
  try {
    progress.Show("looking for blockers; Ctrl-C skips this", true);
    if (!map_) map_ = MapProgram();
    std::vector<std::string> paths = target.flags.Paths();
    if (paths.empty()) paths.push_back(campaign.corpus_folder());
    for (const Bug& bug : report.AllBugs()) {
      const size_t count =
          std::min(bug.inputs.size(), IsSlowToFail(bug.failure) ? 1 : kFailingInputsPerBug);
      paths.insert(paths.end(), bug.inputs.begin(),
                   bug.inputs.begin() + static_cast<ptrdiff_t>(count));
    }
    std::vector<CorpusInput> corpus = ReadCorpus(paths);
    // libFuzzer starts with these, and writes neither to the corpus.
    for (const char* input : {"", "\n"}) {
      if (*input == '\0' || target.flags.Paths().empty()) corpus.push_back({"", input});
    }
    for (const auto& [file, input] : target.samples.inputs) corpus.push_back({file, input});
    report.analysis =
        AnalyzeCoverage(*map_, target.property, std::move(corpus), options, sampled_inputs);
    progress.Clear();
    Print("\n" + FormatBlockers(*report.analysis));
  } catch (const Error& error) {
    report.why_no_analysis = error.what();
    progress.Print(ForTerminal(Format("confute: no blockers are listed: {}\n", error.what())));
  }
}

std::string CampaignEnd::DescribeBugs(const PropertyReport& report,
                                      const Campaign& campaign) const {
  const char* const name = report.property.name;
  std::string text = reports_.size() > 1 ? "\n" : "";
  if (report.triage) {
    text += FormatTriage(report.property, *report.triage, report.command);
    for (const PastFailure& past : report.no_longer_failing) {
      const std::string headline = FormatHeadline(name, past.failure);
      text += Format("No longer fails: {}\n", headline.substr(0, headline.find('\n')));
    }
    return text;
  }
  if (!report.error.empty()) return text + ForTerminal(report.error) + ".\n";
  if (campaign.new_runs() == 0 && !was_interrupted_)
    return text + Format("{} was not fuzzed, since the hunt ended before its turn.\n", name);
  return text + DescribeNoFailure(report, was_interrupted_);
}

// The other outputs are still written if one is not.
void CampaignEnd::DeferError(absl::FunctionRef<void()> write) {
  try {
    write();
  } catch (const Error& error) {
    write_error_ = error;
  }
}

void CampaignEnd::Print(const std::string& text) {
  DeferError([&] { PrintToStandardOutput(text); });
}

int CampaignEnd::Finish(Flags flags) {
  std::string totals = "\n";
  for (const PropertyReport& report : reports_)
    totals += FormatTotals(report.property.name, report.totals.value_or(Totals()));
  Print(totals);
  if (is_cut_short_) {
    WriteAll(STDERR_FILENO,
             flags.out && flags.keep_going
                 ? "confute: interrupted; the same command with -runs=0 finishes the report\n"
                 : "confute: interrupted; --triage reports on the crash files\n");
    return kInterruptExitCode;
  }
  if (flags.out && flags.keep_going) {
    std::string folder = JoinPath(*flags.out, kCampaignFolder);
    // A report on one property must not replace one that has the bugs of others.
    if (const char* const name = reports_.front().property.name;
        reports_.size() == 1 && HoldsOtherCampaigns(*flags.out, name)) {
      folder = JoinPath(folder, name);
      flags.html = flags.html.value_or(JoinPath(folder, "triage.html"));
    }
    flags.sarif = flags.sarif.value_or(JoinPath(folder, "results.sarif"));
    flags.pbt_stats = flags.pbt_stats.value_or(JoinPath(folder, "cases.jsonl"));
  }
  const bool has_bugs = absl::c_any_of(reports_, [](const PropertyReport& report) {
    return !report.AllBugs().empty() || (report.triage && !report.triage->flaky.empty());
  });
  WriteOutputs({[&] { SaveJson(flags, reports_); }, [&] { SaveSarif(flags, reports_); },
                [&] { SavePbtStats(flags, reports_, "fuzzing"); },
                [&] {
                  if (flags.keep_going) SavePage(flags, reports_);
                }});
  if (write_error_) throw Error(*write_error_);
  if (has_bugs) return kFailureExitCode;
  return absl::c_any_of(reports_,
                        [](const PropertyReport& report) { return !report.error.empty(); })
             ? kUsageExitCode
             : 0;
}

}  // namespace confute::internal
