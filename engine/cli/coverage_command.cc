#include "engine/cli/coverage_command.h"

#include <sys/stat.h>
#include <unistd.h>

#include "engine/cli/commands.h"
#include "engine/cli/report_files.h"
#include "engine/process/interrupt.h"
#include "engine/report/blocker_report.h"
#include "engine/report/coverage_report.h"
#include "engine/report/html.h"
#include "engine/report/progress.h"
#include "engine/support/error.h"
#include "engine/support/escape.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/worker/forked_runner.h"

namespace confute::internal {
namespace {

constexpr std::string_view kCoveragePage = "coverage.html";
constexpr std::string_view kCoverageLcov = "coverage.lcov";

void RefuseToReplace(const std::string& path, bool is_own) {
  if (struct stat status{}; lstat(path.c_str(), &status) == 0 && !is_own)
    throw Error(Format("{} exists, and is not Confute's; choose another folder with --out", path));
}

}  // namespace

std::vector<CorpusInput> ReadCorpus(const std::vector<std::string>& paths) {
  std::vector<CorpusInput> corpus;
  for (const std::string& path : paths) {
    Listing listing = ListFiles(path);
    for (const std::string& file : listing.files) {
      const std::string_view name = BaseName(file);
      if ((name == kCoveragePage && IsOwnPage(file)) ||
          (name == kCoverageLcov && FileStartsWith(file, kLcovStart)))
        continue;
      try {
        corpus.push_back({file, ReadFile(file)});
      } catch (const Error& error) {
        listing.unreadable.push_back({file, error.what()});
      }
    }
    for (const auto& [file, reason] : listing.unreadable)
      WriteAll(STDERR_FILENO,
               ForTerminal(Format("confute: warning: {} is left out: {}\n", file, reason)));
  }
  return corpus;
}

int CoverageCommand(const Target& target) {
  const Flags& flags = target.flags;
  DiagnosisOptions options = target.Options();
  std::vector<CorpusInput> corpus = ReadCorpus({flags.input_file});
  if (corpus.empty()) throw Error(Format("{} holds no inputs", flags.input_file));
  std::vector<std::string> files;
  files.reserve(corpus.size());
  for (const CorpusInput& entry : corpus) RefuseToOverwrite(flags, files.emplace_back(entry.file));
  for (auto& [file, input] : ReadSamples(target.property, {}, files).inputs)
    corpus.push_back({file, std::move(input)});
  PrepareOutputs(target);
  const std::string page = JoinPath(options.out_folder, kCoveragePage);
  const std::string lcov = JoinPath(options.out_folder, kCoverageLcov);
  RefuseToReplace(page, IsOwnPage(page));
  RefuseToReplace(lcov, FileStartsWith(lcov, kLcovStart));

  Progress progress;
  options.on_status = progress.Callback();
  progress.Show("reading the program's code", true);
  const ProgramMap map = MapProgram();
  CatchInterrupts();
  PropertyReport reports[] = {{target.property, target.Command()}};
  const CoverageAnalysis& analysis =
      reports[0].analysis.emplace(AnalyzeCoverage(map, target.property, corpus, options));
  if (flags.pbt_stats) {
    std::vector<std::string> inputs;
    inputs.reserve(corpus.size());
    for (const CorpusInput& entry : corpus) inputs.push_back(entry.input);
    reports[0].cases = SurveyInputs(*StartRunner(target.property, options.memory), inputs);
  }
  progress.Clear();
  WriteOutputs(
      {[&] { SaveJson(flags, reports); }, [&] { SavePbtStats(flags, reports, "from the corpus"); },
       [&] { PrintToStandardOutput(FormatBlockers(analysis)); },
       [&] {
         WriteFileAtomically(lcov, FormatLcov(map, analysis.coverage));
         WriteFileAtomically(page, FormatCoverageHtml(target.property.name, map, analysis));
         PrintToStandardOutput(ForTerminal(Format("\nThe page is {}, and the lcov file is {}\n",
                                                  ForShell(page), ForShell(lcov))));
       }});
  return 0;
}

}  // namespace confute::internal
