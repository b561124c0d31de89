// Reading and writing files and descriptors. Functions that can fail throw Error.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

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

struct Pipe {
  Descriptor reader;
  Descriptor writer;
};
Pipe MakePipe();

// A nameless file in memory that child processes inherit, across exec too.
Descriptor MakeMemoryFile();

// Refuses files above the input limit.
std::string ReadFile(const std::string& path);
std::string ReadToEnd(int fd, std::string_view name);

// Readers see the old file or the new one, never a part.
void WriteFileAtomically(const std::string& path, std::string_view content);

// Creates the folder if it is missing, and checks that files can be written there.
void PrepareFolder(const std::string& path);

bool WriteAll(int fd, std::string_view bytes);

// Points a descriptor at /dev/null.
void Silence(int fd);

std::string_view BaseName(std::string_view path);
std::string FolderOf(std::string_view path);
std::string JoinPath(std::string_view folder, std::string_view name);

}  // namespace confute::internal
