#include "engine/cli/report_files.h"

#include <sys/stat.h>

#include "engine/cli/commands.h"
#include "engine/process/interrupt.h"
#include "engine/report/exchange_formats.h"
#include "engine/report/html.h"
#include "engine/report/html_report.h"
#include "engine/report/json_report.h"
#include "engine/support/error.h"
#include "engine/support/escape.h"
#include "engine/support/files.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

std::string DefaultPagePath(const std::string& folder) {
  std::string path = JoinPath(folder, "triage.html");
  struct stat status {};
  for (int number = 2; lstat(path.c_str(), &status) == 0 && !IsOwnPage(path); ++number)
    path = JoinPath(folder, Format("triage-{}.html", number));
  return path;
}

}  // namespace

void PrepareReportFiles(const Flags& flags) {
  for (const auto& [flag, file] : flags.ReportFiles()) {
    SurviveFailedWrites();
    struct stat status {};
    if (stat(file.c_str(), &status) != 0 || S_ISREG(status.st_mode)) PrepareFolder(FolderOf(file));
    if (S_ISDIR(status.st_mode))
      throw Error(Format("--{} needs a file, and {} is a folder", flag, file));
  }
  for (const std::string& input : flags.Paths()) RefuseToOverwrite(flags, input);
  RefuseToOverwrite(flags, flags.input_file);
}

void RefuseToOverwrite(const Flags& flags, const std::string& input) {
  for (const auto& [flag, file] : flags.ReportFiles()) {
    if (IsSameFile(input, file))
      throw Error(Format("--{} would overwrite the input {}", flag, input));
  }
}

void SaveJson(const Flags& flags, std::span<const PropertyReport> reports) {
  if (flags.json) WriteFileAtomically(*flags.json, FormatJson(reports));
}

void SaveSarif(const Flags& flags, std::span<const PropertyReport> reports) {
  if (flags.sarif) WriteFileAtomically(*flags.sarif, FormatSarif(reports));
}

void SavePbtStats(const Flags& flags, std::span<const PropertyReport> reports,
                  std::string_view origin) {
  if (flags.pbt_stats) WriteFileAtomically(*flags.pbt_stats, FormatPbtStats(reports, origin));
}

void SavePage(const Flags& flags, std::span<const PropertyReport> reports) {
  const std::string path = flags.html ? *flags.html : DefaultPagePath(flags.out.value_or("."));
  WriteFileAtomically(path, FormatHtml(reports));
  PrintToStandardOutput(ForTerminal(Format("The page is {}\n", ForShell(path))));
}

}  // namespace confute::internal
