#include "engine/process/descendants.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <optional>

#include "absl/strings/numbers.h"
#include "engine/support/files.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

struct ProcessStatus {
  char state = 0;
  pid_t parent = 0;
  uint64_t ticks = 0;  // With those of the children that it has reaped.
  uint64_t resident_pages = 0;
};

std::optional<ProcessStatus> StatusOf(pid_t pid) {
  const Descriptor file(open(Format("/proc/{}/stat", pid).c_str(), O_RDONLY | O_CLOEXEC));
  char text[1024] = {};
  if (read(file.get(), text, sizeof(text) - 1) <= 0) return std::nullopt;
  // The name, in brackets, may hold anything.
  const char* fields = std::strrchr(text, ')');
  ProcessStatus status;
  unsigned long long ticks[4] = {};
  unsigned long long pages = 0;
  if (fields == nullptr ||
      std::sscanf(fields,
                  ") %c %d %*s %*s %*s %*s %*s %*s %*s %*s %*s %llu %llu %llu %llu "
                  "%*s %*s %*s %*s %*s %*s %llu",
                  &status.state, &status.parent, &ticks[0], &ticks[1], &ticks[2], &ticks[3],
                  &pages) != 7) {
    return std::nullopt;
  }
  status.ticks = ticks[0] + ticks[1] + ticks[2] + ticks[3];
  status.resident_pages = pages;
  return status;
}

std::vector<pid_t> ChildrenByScanning(pid_t parent) {
  std::vector<pid_t> children;
  DIR* const all = opendir("/proc");
  if (all == nullptr) return children;
  while (const dirent* entry = readdir(all)) {
    pid_t pid = 0;
    if (!absl::SimpleAtoi(entry->d_name, &pid)) continue;
    if (const auto status = StatusOf(pid); status && status->parent == parent)
      children.push_back(pid);
  }
  closedir(all);
  return children;
}

std::vector<pid_t> ChildrenOf(pid_t parent) {
  std::FILE* const list = std::fopen(Format("/proc/{0}/task/{0}/children", parent).c_str(), "re");
  // Not every kernel keeps such lists.
  if (list == nullptr) return ChildrenByScanning(parent);
  std::vector<pid_t> children;
  for (pid_t pid = 0; std::fscanf(list, "%d", &pid) == 1;) children.push_back(pid);
  std::fclose(list);
  return children;
}

bool HasChildren() {
  siginfo_t info;
  return waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
}

}  // namespace

TreeUsage MeasureDescendants() {
  const auto tick = std::chrono::nanoseconds(std::chrono::seconds(1)) / sysconf(_SC_CLK_TCK);
  TreeUsage usage;
  for (std::vector<pid_t> pending = ChildrenOf(getpid()); !pending.empty();) {
    const pid_t pid = pending.back();
    pending.pop_back();
    const std::optional<ProcessStatus> status = StatusOf(pid);
    if (!status) continue;
    usage.cpu_time += tick * static_cast<int64_t>(status->ticks);
    usage.largest_resident_bytes =
        std::max(usage.largest_resident_bytes,
                 status->resident_pages * static_cast<uint64_t>(getpagesize()));
    usage.is_runnable |= status->state == 'R';
    for (const pid_t child : ChildrenOf(pid)) pending.push_back(child);
  }
  return usage;
}

Reaper::Reaper() {
  if (HasChildren()) spared_ = ChildrenOf(getpid());
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

Reaper::~Reaper() {
  EndDescendants();
  prctl(PR_SET_CHILD_SUBREAPER, 0);
}

// Only children are signalled: until they are reaped, their ids cannot pass to strangers.
void Reaper::EndDescendants() const {
  while (HasChildren()) {
    std::vector<pid_t> killed;
    for (const pid_t child : ChildrenOf(getpid())) {
      if (std::count(spared_.begin(), spared_.end(), child) == 0 && kill(child, SIGKILL) == 0)
        killed.push_back(child);
    }
    if (killed.empty()) return;
    for (const pid_t child : killed) TEMP_FAILURE_RETRY(waitpid(child, nullptr, 0));
  }
}

}  // namespace confute::internal
