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

#include "absl/algorithm/container.h"
#include "absl/strings/numbers.h"
#include "engine/process/zygote.h"
#include "engine/support/files.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

struct ProcessStatus {
  char state = 0;
  pid_t parent = 0;
  uint64_t ticks = 0;  // Includes those of the children that it has reaped.
  uint64_t resident_bytes = 0;
};

std::optional<ProcessStatus> ReadStatus(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  char text[1024] = {};
  if (read(file.get(), text, sizeof(text) - 1) <= 0) return std::nullopt;
  // Skip the program's name, which is in parentheses and may hold any character.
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
  status.resident_bytes = pages * static_cast<uint64_t>(getpagesize());
  return status;
}

std::optional<ProcessStatus> StatusOf(pid_t pid) {
  return ReadStatus(Format("/proc/{}/stat", pid));
}

std::vector<pid_t> IdsIn(const std::string& folder) {
  std::vector<pid_t> ids;
  DIR* const entries = opendir(folder.c_str());
  if (entries == nullptr) return ids;
  while (const dirent* entry = readdir(entries)) {
    if (pid_t id = 0; absl::SimpleAtoi(entry->d_name, &id)) ids.push_back(id);
  }
  closedir(entries);
  return ids;
}

std::vector<pid_t> ThreadsOf(pid_t pid) { return IdsIn(Format("/proc/{}/task", pid)); }

// A process's own state is that of its main thread, which may only be waiting for another.
bool HasRunnableThread(pid_t pid) {
  return absl::c_any_of(ThreadsOf(pid), [pid](pid_t thread) {
    const auto status = ReadStatus(Format("/proc/{}/task/{}/stat", pid, thread));
    return status && status->state == 'R';
  });
}

std::vector<pid_t> ChildrenByScanning(pid_t parent) {
  std::vector<pid_t> children;
  for (const pid_t pid : IdsIn("/proc")) {
    if (const auto status = StatusOf(pid); status && status->parent == parent)
      children.push_back(pid);
  }
  return children;
}

std::vector<pid_t> ReadChildren(pid_t parent) {
  // Not every kernel keeps such lists.
  if (access("/proc/thread-self/children", R_OK) != 0) return ChildrenByScanning(parent);
  std::vector<pid_t> children;
  for (const pid_t thread : ThreadsOf(parent)) {
    const std::string path = Format("/proc/{}/task/{}/children", parent, thread);
    std::FILE* const list = std::fopen(path.c_str(), "re");
    if (list == nullptr) continue;
    for (pid_t pid = 0; std::fscanf(list, "%d", &pid) == 1;) children.push_back(pid);
    std::fclose(list);
  }
  return children;
}

// Leaves out the zygote, as waitid does. That call spares most processes the reading of /proc.
std::vector<pid_t> ChildrenOf(pid_t parent) {
  siginfo_t info;
  if (parent == getpid() && waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) != 0) return {};
  std::vector<pid_t> children = ReadChildren(parent);
  std::erase(children, ZygotePid());
  return children;
}

}  // namespace

uint64_t ResidentBytesOf(pid_t pid) {
  return StatusOf(pid).value_or(ProcessStatus()).resident_bytes;
}

size_t CountLiveDescendants(pid_t ancestor) {
  size_t count = 0;
  for (const pid_t child : ChildrenOf(ancestor)) {
    if (const auto status = StatusOf(child); status && status->state != 'Z')
      count += 1 + CountLiveDescendants(child);
  }
  return count;
}

TreeUsage MeasureDescendants() {
  const auto tick = std::chrono::nanoseconds(std::chrono::seconds(1)) / sysconf(_SC_CLK_TCK);
  TreeUsage usage;
  for (std::vector<pid_t> pending = ChildrenOf(getpid()); !pending.empty();) {
    const pid_t pid = pending.back();
    pending.pop_back();
    const std::optional<ProcessStatus> status = StatusOf(pid);
    if (!status) continue;
    usage.cpu_time += tick * static_cast<int64_t>(status->ticks);
    usage.largest_resident_bytes = std::max(usage.largest_resident_bytes, status->resident_bytes);
    usage.is_runnable = usage.is_runnable || status->state == 'R' || HasRunnableThread(pid);
    for (const pid_t child : ChildrenOf(pid)) pending.push_back(child);
  }
  return usage;
}

Reaper::Reaper() {
  SparePresentChildren();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void Reaper::SparePresentChildren() { spared_ = ChildrenOf(getpid()); }

Reaper::~Reaper() {
  EndDescendants();
  prctl(PR_SET_CHILD_SUBREAPER, 0);
}

std::vector<pid_t> Reaper::NewChildren() const {
  std::vector<pid_t> children = ChildrenOf(getpid());
  std::erase_if(children, [&](pid_t child) { return absl::c_linear_search(spared_, child); });
  return children;
}

// Only children are signalled, because their ids cannot be reused until they are reaped. The
// children of those that die become ours, and are killed in the next round.
void Reaper::EndDescendants() const {
  while (true) {
    std::vector<pid_t> killed = NewChildren();
    std::erase_if(killed, [](pid_t child) { return kill(child, SIGKILL) != 0; });
    if (killed.empty()) return;
    for (const pid_t child : killed) TEMP_FAILURE_RETRY(waitpid(child, nullptr, 0));
  }
}

}  // namespace confute::internal
