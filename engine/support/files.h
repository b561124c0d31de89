// Reading and writing files and descriptors. Functions that can fail throw Error.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/support/limits.h"

namespace confute::internal {

// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int fd) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor() { Close(); }

  int get() const { return fd_; }
  void Close();

 private:
  int fd_ = -1;
};

// Refers to a descriptor that the code under test may close, and whose number it may then reuse.
class GuardedDescriptor {
 public:
  constexpr GuardedDescriptor() = default;
  explicit GuardedDescriptor(int fd) : fd_(fd), file_(FileOf(fd)) {}

  // Returns -1 once the number no longer refers to the same file.
  int get() const { return file_ && FileOf(fd_) == file_ ? fd_ : -1; }

 private:
  using DeviceAndInode = std::pair<uint64_t, uint64_t>;
  static std::optional<DeviceAndInode> FileOf(int fd);

  int fd_ = -1;
  std::optional<DeviceAndInode> file_;
};

// Copies a descriptor to a high number, which leaves the low ones to the code under test.
int CopyAboveProgram(int fd);

// Puts /dev/null in place of closed standard streams, so that no new descriptor is taken for one.
void FillStandardStreams();

struct Pipe {
  Descriptor reader;
  Descriptor writer;
};
Pipe MakePipe();

// A nameless file in memory that child processes inherit, across exec too.
Descriptor MakeMemoryFile();

// Both refuse more than `limit` bytes.
std::string ReadFile(const std::string& path, size_t limit = kMaxInputBytes);
std::string ReadToEnd(int fd, std::string_view name, size_t limit = kMaxInputBytes);

// Readers see the old file or the new one, never a part.
void WriteFileAtomically(const std::string& path, std::string_view content);

// The same, but it creates missing folders and does not throw. Returns the error's text, or "".
std::string TryToSave(const std::string& path, std::string_view content);

// For a process whose allocator may be locked. The folder must exist.
bool TryToSaveWithoutAllocating(std::string_view path, std::string_view content);

// Writes `stem + suffix` and its folders. If another file has that name, a hash of the content goes
// before the suffix. Returns the path that holds the content.
std::string WriteWithoutReplacing(const std::string& stem, std::string_view suffix,
                                  std::string_view content);

// Creates the folder if it is missing, and checks that files can be written there.
void PrepareFolder(const std::string& path);

// These follow links, and return false for anything but a regular file.
bool IsRegularFile(const std::string& path);
bool IsSameFile(const std::string& a, const std::string& b);
bool FileHolds(const std::string& path, std::string_view content);
bool FileStartsWith(const std::string& path, std::string_view start);

bool WriteAll(int fd, std::string_view bytes);

// Returns a close-on-exec copy of a descriptor, whose number is not that of a standard stream.
int CopyDescriptor(int fd);

// Waits until there is input or the other end is closed. Returns what poll does.
int PollForInput(int fd, int timeout_ms);

// Points a descriptor at /dev/null.
void Silence(int fd);

// Whether `fd` is a pipe whose reading end has been closed.
bool HasNoReader(int fd);

std::string_view BaseName(std::string_view path);
std::string FolderOf(std::string_view path);
std::string JoinPath(std::string_view folder, std::string_view name);
// Returns the path unchanged if the working folder is unknown.
std::string AbsolutePath(const std::string& path);

}  // namespace confute::internal
