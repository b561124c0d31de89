#include "engine/support/files.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <filesystem>

#include "engine/support/error.h"
#include "engine/support/format.h"
#include "engine/support/sha1.h"

namespace confute::internal {

void Descriptor::Close() {
  if (fd_ >= 0) close(std::exchange(fd_, -1));
}

std::optional<GuardedDescriptor::DeviceAndInode> GuardedDescriptor::FileOf(int fd) {
  struct stat status {};
  if (fstat(fd, &status) != 0) return std::nullopt;
  return DeviceAndInode(status.st_dev, status.st_ino);
}

int CopyAboveProgram(int fd) {
  constexpr int kLowestNumber = 64;
  return fcntl(fd, F_DUPFD_CLOEXEC, kLowestNumber);
}

void FillStandardStreams() {
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(fd, F_GETFD) < 0) Silence(fd);
  }
}

Pipe MakePipe() {
  FillStandardStreams();
  int fds[2];
  if (pipe2(fds, O_CLOEXEC) != 0) throw SystemError("cannot create a pipe");
  return {Descriptor(fds[0]), Descriptor(fds[1])};
}

Descriptor MakeMemoryFile() {
  const int fd = memfd_create("confute", 0);
  if (fd < 0) throw SystemError("cannot create a file in memory");
  return Descriptor(fd);
}

std::string ReadToEnd(int fd, std::string_view name, size_t limit) {
  constexpr size_t kChunk = size_t{1} << 16;
  const auto refuse_above_limit = [&](size_t size) {
    if (size > limit)
      throw Error(Format("{} is larger than the limit of {} MiB", name, limit >> 20));
  };
  if (struct stat status{}; fstat(fd, &status) == 0 && S_ISREG(status.st_mode))
    refuse_above_limit(static_cast<size_t>(status.st_size));
  std::string content;
  while (true) {
    const size_t size = content.size();
    content.resize(size + kChunk);
    const ssize_t count = TEMP_FAILURE_RETRY(read(fd, content.data() + size, kChunk));
    if (count < 0) throw SystemError(Format("cannot read {}", name));
    content.resize(size + static_cast<size_t>(count));
    if (count == 0) return content;
    refuse_above_limit(content.size());
  }
}

std::string ReadFile(const std::string& path, size_t limit) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.get() < 0) throw SystemError(Format("cannot read {}", path));
  return ReadToEnd(file.get(), path, limit);
}

// These and AbsolutePath run for each file of a folder, so they avoid std::filesystem. ASan would
// keep what that allocates, and every later fork would be the slower for it.
bool IsRegularFile(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

bool IsSameFile(const std::string& a, const std::string& b) {
  struct stat first {};
  struct stat second {};
  return stat(a.c_str(), &first) == 0 && S_ISREG(first.st_mode) && stat(b.c_str(), &second) == 0 &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool FileHolds(const std::string& path, std::string_view content) {
  std::error_code ignored;
  return std::filesystem::file_size(path, ignored) == content.size() &&
         access(path.c_str(), R_OK) == 0 &&
         ReadFile(path, std::max(content.size(), kMaxInputBytes)) == content;
}

bool FileStartsWith(const std::string& path, std::string_view start) {
  const Descriptor file(IsRegularFile(path) ? open(path.c_str(), O_RDONLY | O_CLOEXEC) : -1);
  std::string text(start.size(), '\0');
  return pread(file.get(), text.data(), text.size(), 0) > 0 && text == start;
}

bool WriteAll(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(write(fd, bytes.data(), bytes.size()));
    if (count < 0) return false;
    bytes.remove_prefix(static_cast<size_t>(count));
  }
  return true;
}

void WriteFileAtomically(const std::string& path, std::string_view content) {
  const std::string action = Format("cannot write {}", path);
  // A rename would put a plain file in the place of /dev/stdout, a pipe or a link.
  std::error_code error;
  if (const auto status = std::filesystem::symlink_status(path, error);
      exists(status) && !is_regular_file(status)) {
    if (IsRegularFile(path) && !path.starts_with("/dev/") && !path.starts_with("/proc/")) {
      const std::string target = std::filesystem::canonical(path, error);
      if (!error) return WriteFileAtomically(target, content);
    }
    const Descriptor stream(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (stream.get() < 0 || !WriteAll(stream.get(), content)) throw SystemError(action);
    return;
  }
  const std::string draft =
      JoinPath(FolderOf(path), Format(".confute-{}.tmp", syscall(SYS_gettid)));
  const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (file.get() < 0) throw SystemError(action);
  if (!WriteAll(file.get(), content) || std::rename(draft.c_str(), path.c_str()) != 0) {
    const int code = errno;
    unlink(draft.c_str());
    throw SystemError(action, code);
  }
}

std::string TryToSave(const std::string& path, std::string_view content) {
  try {
    PrepareFolder(FolderOf(path));
    WriteFileAtomically(path, content);
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

bool TryToSaveWithoutAllocating(std::string_view path, std::string_view content) {
  char name[PATH_MAX];
  char draft[PATH_MAX + 8];
  std::snprintf(name, sizeof(name), "%.*s", static_cast<int>(path.size()), path.data());
  std::snprintf(draft, sizeof(draft), "%s.tmp", name);
  const Descriptor file(open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (file.get() < 0) return false;
  if (WriteAll(file.get(), content) && std::rename(draft, name) == 0) return true;
  unlink(draft);
  return false;
}

std::string WriteWithoutReplacing(const std::string& stem, std::string_view suffix,
                                  std::string_view content) {
  PrepareFolder(FolderOf(stem));
  const auto put = [&](const std::string& path) {
    std::error_code ignored;
    const auto status = std::filesystem::symlink_status(path, ignored);
    if (exists(status)) return is_regular_file(status) && FileHolds(path, content);
    WriteFileAtomically(path, content);
    return true;
  };
  std::string path = stem + std::string(suffix);
  if (put(path)) return path;
  path = Format("{}-{}{}", stem, Sha1Hex(content).substr(0, 8), suffix);
  if (put(path)) return path;
  throw Error(Format("{} exists and differs; choose another --out", path));
}

void PrepareFolder(const std::string& path) {
  const std::string action = Format("cannot write to the folder {}", path);
  std::error_code error;
  std::filesystem::create_directories(path, error);
  // If something else has the name, the next check gives a better reason.
  if (error && error != std::errc::file_exists) throw SystemError(action, error.value());
  if (access((path + "/.").c_str(), W_OK) != 0) throw SystemError(action);
}

int CopyDescriptor(int fd) { return fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1); }

int PollForInput(int fd, int timeout_ms) {
  pollfd input = {.fd = fd, .events = POLLIN, .revents = 0};
  return poll(&input, 1, timeout_ms);
}

void Silence(int fd) {
  const int null = open("/dev/null", O_RDWR);
  if (null < 0 || null == fd) return;
  dup2(null, fd);
  close(null);
}

bool HasNoReader(int fd) {
  pollfd stream = {.fd = fd, .events = 0, .revents = 0};
  return poll(&stream, 1, 0) > 0 && (stream.revents & POLLERR) != 0;
}

std::string_view BaseName(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string FolderOf(std::string_view path) {
  const std::string folder = std::filesystem::path(path).parent_path();
  return folder.empty() ? "." : folder;
}

std::string JoinPath(std::string_view folder, std::string_view name) {
  if (folder == ".") return std::string(name);
  return Format("{}{}{}", folder, folder.ends_with('/') ? "" : "/", name);
}

std::string AbsolutePath(const std::string& path) {
  char folder[PATH_MAX];
  if (path.starts_with('/') || getcwd(folder, sizeof(folder)) == nullptr) return path;
  return JoinPath(folder, path);
}

}  // namespace confute::internal
