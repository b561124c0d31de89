#include "engine/stress/test_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>

#include "absl/strings/str_split.h"
#include "engine/support/error.h"
#include "engine/support/format.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

constexpr std::string_view kManifestName = ".confute-files";

std::string Fingerprint(std::string_view content) {
  return Format("{:016x}-{}", HashBytes(content), content.size());
}

}  // namespace

TestFolder::TestFolder(std::string path) : path_(std::move(path)) {
  PrepareFolder(path_);
  lock_ = Descriptor(open(path_.c_str(), O_RDONLY | O_CLOEXEC));
  if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw Error(Format("another stress test is using {}; choose another --test-dir", path_));

  const std::string manifest = JoinPath(path_, kManifestName);
  const std::string entries =
      access(manifest.c_str(), F_OK) == 0 ? ReadFile(manifest, SIZE_MAX) : "";
  for (const absl::string_view line : absl::StrSplit(entries, '\n', absl::SkipEmpty())) {
    const std::pair<std::string, std::string> entry = absl::StrSplit(line, ' ');
    hashes_[entry.first] = entry.second;
  }
  std::string latest;
  for (const auto& [name, hash] : hashes_) latest += Format("{} {}\n", name, hash);
  WriteFileAtomically(manifest, latest);
  manifest_ = Descriptor(open(manifest.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
}

bool TestFolder::IsOurs(const std::string& name) const {
  const std::string path = JoinPath(path_, name);
  const auto known = hashes_.find(name);
  struct stat status {};
  return known != hashes_.end() && lstat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
         Fingerprint(ReadFile(path, SIZE_MAX)) == known->second;
}

std::string TestFolder::ReserveName(std::string_view name, std::string_view content) {
  const size_t dot = name.rfind('.');
  std::string chosen(name);
  struct stat status {};
  for (int n = 2; lstat(JoinPath(path_, chosen).c_str(), &status) == 0 && !IsOurs(chosen); ++n)
    chosen = Format("{}.{}{}", name.substr(0, dot), n, name.substr(dot));
  const std::string& hash = hashes_[chosen] = Fingerprint(content);
  if (!WriteAll(manifest_.get(), Format("{} {}\n", chosen, hash)))
    throw SystemError(Format("cannot write to the folder {}", path_));
  return JoinPath(path_, chosen);
}

std::string TestFolder::Write(std::string_view name, std::string_view content) {
  std::string path = ReserveName(name, content);
  WriteFileAtomically(path, content);
  return path;
}

std::string TestFolder::MoveIn(std::string_view name, const std::string& draft) {
  std::string path = ReserveName(name, ReadFile(draft, SIZE_MAX));
  if (std::rename(draft.c_str(), path.c_str()) != 0) throw SystemError("cannot write " + path);
  return path;
}

std::string TestFolder::DraftPath(std::string_view name) const {
  return JoinPath(path_, Format(".confute-{}.tmp", name));
}

std::optional<std::string> TestFolder::FindContent(std::string_view content) const {
  const std::string wanted = Fingerprint(content);
  for (const auto& [name, hash] : hashes_) {
    if (hash == wanted && IsOurs(name)) return name;
  }
  return std::nullopt;
}

std::optional<std::string> TestFolder::FindName(const std::string& name) const {
  return IsOurs(name) ? std::optional(JoinPath(path_, name)) : std::nullopt;
}

void TestFolder::Remove(const std::string& name) {
  if (IsOurs(name)) unlink(JoinPath(path_, name).c_str());
}

}  // namespace confute::internal
