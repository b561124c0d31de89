#include "engine/cli/triage_page.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/cli/commands.h"
#include "engine/report/html_report.h"
#include "engine/support/error.h"
#include "engine/support/escape.h"
#include "engine/support/files.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

std::string DefaultPagePath(const std::string& folder) {
  std::string path = JoinPath(folder, "triage.html");
  struct stat status {};
  for (int number = 2; lstat(path.c_str(), &status) == 0 && !IsTriagePage(path); ++number)
    path = JoinPath(folder, Format("triage-{}.html", number));
  return path;
}

}  // namespace

bool IsTriagePage(const std::string& path) {
  if (!path.ends_with(".html")) return false;
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  std::string start(kPageStart.size(), '\0');
  return pread(file.get(), start.data(), start.size(), 0) > 0 && start == kPageStart;
}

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

}  // namespace confute::internal
