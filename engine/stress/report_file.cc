#include "engine/stress/report_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

bool IsReport(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string start(64, '\0');
  return read(file.get(), start.data(), start.size()) > 0 &&
         start.starts_with("{\n  \"format\": ") &&
         start.find(",\n  \"property\": \"") != std::string::npos;
}

// Such as /dev/stdout, which is added to even if it leads to a file.
bool IsLinkToStream(const std::string& path) {
  struct stat status {};
  return (path.starts_with("/dev/") || path.starts_with("/proc/")) &&
         lstat(path.c_str(), &status) == 0 && S_ISLNK(status.st_mode);
}

}  // namespace

void PrepareReportFile(const std::string& path) {
  if (IsLinkToStream(path)) return;
  PrepareFolder(FolderOf(path));
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return;
  if (S_ISDIR(status.st_mode)) throw Error(Format("--json needs a file, and {} is a folder", path));
  if (!S_ISREG(status.st_mode) || status.st_size == 0) return;
  if (!IsReport(path))
    throw Error(Format("--json would replace {}, which is not a report; name another file", path));
  // A run that is killed writes nothing.
  WriteFileAtomically(path, "");
}

}  // namespace confute::internal
