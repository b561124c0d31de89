#include "engine/run/case_files.h"

#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>

#include "engine/run/races.h"
#include "engine/support/files.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

std::string_view WithoutEndingSlashes(std::string_view path) {
  return path.substr(0, path.find_last_not_of('/') + 1);
}

uint64_t HashOfLastPart(const char* path) {
  return HashBytes(BaseName(WithoutEndingSlashes(path)));
}

// Returns false if it does not fit.
bool WriteAbsolutePath(int folder, std::string_view path, std::span<char> out) {
  size_t size = 0;
  if (!path.starts_with('/')) {
    if (folder == AT_FDCWD) {
      if (getcwd(out.data(), out.size()) == nullptr) return false;
      size = std::strlen(out.data());
    } else {
      char link[32];
      std::snprintf(link, sizeof(link), "/proc/self/fd/%d", folder);
      size = static_cast<size_t>(readlink(link, out.data(), out.size()));
      if (size >= out.size()) return false;
    }
    out[size++] = '/';
  }
  path = WithoutEndingSlashes(path);
  if (size + path.size() >= out.size()) return false;
  out[size + path.copy(out.data() + size, path.size())] = '\0';
  return true;
}

}  // namespace

void CaseFiles::Attach() {
  InstallFileHooks();
  AllowRaces(this, sizeof(*this));
}

CaseFiles::Status CaseFiles::StatusOf(const char* path) {
  struct stat status {};
  if (fstatat(AT_FDCWD, path, &status, AT_SYMLINK_NOFOLLOW) != 0) return {};
  uint64_t birth = 0;
#if defined(SYS_statx) && defined(STATX_BTIME)
  struct statx more {};
  if (syscall(SYS_statx, AT_FDCWD, path, AT_SYMLINK_NOFOLLOW, STATX_BTIME, &more) == 0 &&
      (more.stx_mask & STATX_BTIME) != 0) {
    birth = Combine(static_cast<uint64_t>(more.stx_btime.tv_sec), more.stx_btime.tv_nsec);
  }
#endif
  return {.identity = {status.st_dev, status.st_ino, birth},
          .exists = true,
          .is_folder = S_ISDIR(status.st_mode),
          .is_regular = S_ISREG(status.st_mode),
          .is_empty = status.st_size == 0,
          .has_other_name = status.st_nlink > 1};
}

// A file that the body makes while it replaces a user's file may be the only copy of that data, or
// its journal. An empty lock file is neither.
bool CaseFiles::MayHoldOlderData(const Entry& entry, const Status& status) const {
  if (!status.is_regular) return false;
  if (status.is_empty) return has_removed_older_file_ && !entry.is_claim;
  return has_removed_older_file_ || has_changed_older_file_;
}

bool CaseFiles::IsOlderFile(const char* path) const {
  return StatusOf(path).is_regular && !IsOwn(path);
}

// A folder is removed only if it is empty.
bool CaseFiles::Erase(const Entry& entry) const {
  const Status status = StatusOf(entry.path);
  return status.identity == entry.identity && !MayHoldOlderData(entry, status) &&
         (status.has_other_name || !entry.is_link_to_older_file) &&
         syscall(SYS_unlinkat, AT_FDCWD, entry.path, status.is_folder ? AT_REMOVEDIR : 0) == 0;
}

size_t CaseFiles::size() const {
  return std::min(count_.load(std::memory_order_relaxed), kMaxEntries);
}

bool CaseFiles::IsOwn(const char* path) const {
  const Identity identity = StatusOf(path).identity;
  return std::any_of(entries_, entries_ + size(), [&](const Entry& entry) {
    return entry.is_in_use && !entry.is_link_to_older_file && entry.identity == identity;
  });
}

// Everything inside a folder that a case has made is removed with it.
bool CaseFiles::IsRemovable(const Entry& entry) const {
  if (!entry.is_in_use) return false;
  const std::string_view path = entry.path;
  return IsRead(entry.name) || std::any_of(entries_, entries_ + size(), [&](const Entry& outer) {
           return outer.is_in_use && path.starts_with(outer.path) &&
                  entry.path[std::strlen(outer.path)] == '/';
         });
}

CaseFiles::Entry* CaseFiles::Find(const char* path) {
  for (Entry& entry : std::span(entries_, size())) {
    if (entry.is_in_use && std::strcmp(entry.path, path) == 0) return &entry;
  }
  return nullptr;
}

void CaseFiles::Observe(const Request& request, bool (*call)(void*), void* context) {
  CaseFiles* const files = noting.load(std::memory_order_relaxed);
  Entry entry{};
  int code = errno;
  const bool may_make = files != nullptr && request.path != nullptr && *request.path != '\0' &&
                        files->Prepare(request, entry);
  errno = code;
  if (!call(context) || !may_make) return;
  code = errno;
  if (request.use != Use::kMakeUnique || files->FillInPath(request, entry)) files->Add(entry);
  errno = code;
}

bool CaseFiles::FillInPath(const Request& request, Entry& entry) {
  entry.name = HashOfLastPart(request.path);
  return WriteAbsolutePath(request.folder, request.path, entry.path);
}

bool CaseFiles::Prepare(const Request& request, Entry& entry) {
  const Use use = request.use;
  if (use == Use::kMakeUnique) return true;
  const uint64_t name = HashOfLastPart(request.path);
  if (use != Use::kWrite && use != Use::kAppend && use != Use::kMoveTo)
    read_[name % kNameSlots] = name;
  if (use == Use::kRead || !FillInPath(request, entry)) return false;
  const std::string_view path = entry.path;
  if (path.starts_with("/dev/") && !path.starts_with("/dev/shm/")) return false;
  if (use == Use::kRemove) {
    if (IsOlderFile(entry.path)) has_removed_older_file_ = true;
    return false;
  }
  if (use == Use::kMoveTo && IsOlderFile(request.source)) has_removed_older_file_ = true;
  if ((use == Use::kWrite || use == Use::kUpdate || use == Use::kMoveTo) && IsOlderFile(entry.path))
    has_changed_older_file_ = true;

  entry.is_claim = use == Use::kClaim || use == Use::kLinkTo;
  has_written_.store(true, std::memory_order_relaxed);
  const uint64_t whole = HashBytes(path);
  entry.is_recurrent = std::exchange(written_[name % kNameSlots], whole) == whole;
  if (entry.is_claim) {
    // A path that is claimed a second time cannot belong to a static, so the leftover can go.
    if (const Entry* const left = Find(entry.path); left != nullptr && left->is_leftover)
      Erase(*left);
  }
  if (request.source != nullptr && !IsOwn(request.source)) {
    if (use == Use::kMoveTo) return false;
    entry.is_link_to_older_file = true;
  }
  if (use == Use::kMoveTo && IsOwn(entry.path)) return true;
  // Another job may give up its lock just before a claim, so Add decides by the identity.
  const Status before = StatusOf(entry.path);
  entry.identity = before.identity;
  return entry.is_claim || !before.exists;
}

void CaseFiles::Add(Entry& entry) {
  const Status status = StatusOf(entry.path);
  if (!status.exists || status.identity == entry.identity) return;
  entry.identity = status.identity;
  entry.is_in_use = true;
  if (Entry* const earlier = Find(entry.path)) {
    *earlier = entry;
  } else if (const size_t at = count_.fetch_add(1, std::memory_order_relaxed); at < kMaxEntries) {
    entries_[at] = entry;
  }
}

bool CaseFiles::PruneAfterCase(bool has_passed) {
  for (Entry& entry : std::span(entries_, size())) {
    if (!std::exchange(entry.is_leftover, true) && has_passed) entry.is_in_use = false;
    if (!has_passed && StatusOf(entry.path).identity != entry.identity) entry.is_in_use = false;
  }
  Compact();
  const bool has_any = std::any_of(entries_, entries_ + size(),
                                   [this](const Entry& entry) { return IsRemovable(entry); });
  if (!has_any) LimitEntries();
  return has_any;
}

// Removes the newest entry first, so that a folder's files are removed before it.
void CaseFiles::Remove(bool only_recurrent) {
  for (size_t i = size(); i-- > 0;) {
    Entry& entry = entries_[i];
    entry.is_leftover = true;
    if (!IsRemovable(entry) || (only_recurrent && !entry.is_recurrent)) continue;
    Erase(entry);
    entry.is_in_use = false;
  }
  Compact();
  LimitEntries();
}

// Entries are kept because a later case may read them, but only a few, since each slows every case.
void CaseFiles::LimitEntries() {
  count_.store(std::min(size(), kMaxKeptEntries), std::memory_order_relaxed);
}

void CaseFiles::Compact() {
  const Entry* const end = std::remove_if(entries_, entries_ + size(),
                                          [](const Entry& entry) { return !entry.is_in_use; });
  count_.store(static_cast<size_t>(end - entries_), std::memory_order_relaxed);
}

void CaseFiles::ForgetWrites() {
  if (has_written_.exchange(false)) std::fill_n(written_, kNameSlots, 0);
}

bool CaseFiles::SharesNameWith(const CaseFiles& other) const {
  if (!has_written() || !other.has_written()) return false;
  for (size_t slot = 0; slot < kNameSlots; ++slot) {
    if (written_[slot] != 0 && written_[slot] == other.written_[slot] &&
        (read_[slot] | other.read_[slot]) != 0) {
      return true;
    }
  }
  return false;
}

}  // namespace confute::internal
