#include "engine/triage/journal.h"

#include <fcntl.h>
#include <unistd.h>

#include <utility>

#include "engine/support/error.h"
#include "engine/support/format.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

struct RecordHeader {
  uint32_t key_size;
  uint32_t size;  // The size of the key and the record together.
  uint64_t hash;
};

}  // namespace

Journal::Journal(std::string path)
    : path_(std::move(path)),
      file_(open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
  if (file_.get() < 0) throw SystemError(Format("cannot write {}", path_));
  // Unlike flock, this lock is not kept alive by a child.
  if (lockf(file_.get(), F_TLOCK, 0) != 0 && (errno == EACCES || errno == EAGAIN)) {
    throw Error(Format("the same triage is already running in {}", FolderOf(path_)));
  }
  const off_t size = lseek(file_.get(), 0, SEEK_END);
  off_t end = 0;
  for (RecordHeader header{}; pread(file_.get(), &header, sizeof(header), end) == sizeof(header);) {
    const off_t start = end + static_cast<off_t>(sizeof(header));
    if (header.key_size > header.size || std::cmp_greater(header.size, size - start)) break;
    const std::string bytes = ReadAt({start, header.size});
    if (HashBytes(bytes) != header.hash) break;
    earlier_[bytes.substr(0, header.key_size)] = {start + static_cast<off_t>(header.key_size),
                                                  header.size - header.key_size};
    end = start + static_cast<off_t>(header.size);
  }
  if (end < size && ftruncate(file_.get(), end) != 0) {
    throw SystemError(Format("cannot write {}", path_));
  }
}

std::string Journal::ReadAt(Place place) const {
  std::string bytes(place.size, '\0');
  if (pread(file_.get(), bytes.data(), place.size, place.offset) != std::ssize(bytes)) {
    throw SystemError(Format("cannot read {}", path_));
  }
  return bytes;
}

void Journal::Append(size_t key_size, const std::string& body) {
  const RecordHeader header = {static_cast<uint32_t>(key_size), static_cast<uint32_t>(body.size()),
                               HashBytes(body)};
  const std::lock_guard lock(mutex_);
  if (!WriteAll(file_.get(),
                std::string(reinterpret_cast<const char*>(&header), sizeof(header)) + body)) {
    throw SystemError(Format("cannot write {}", path_));
  }
}

void Journal::Delete() { unlink(path_.c_str()); }

}  // namespace confute::internal
