// Tracks the files and folders that cases make, so that one which ends early leaves no lock behind.
//
// A file is removed only if a case created it and a later case may read it. A file that the body
// only writes is its output, and stays.
#pragma once

#include <fcntl.h>

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace confute::internal {

// A sanitizer's interceptors take precedence over file_hooks.cc. This makes them call those hooks
// in place of the library's functions.
void InstallFileHooks();

// Holds no pointers, so another process can clear up after the one that ran the cases. It must
// start as zero bytes, as in a Mapping. Nothing here allocates or takes a lock.
class CaseFiles {
 public:
  enum class Use : uint8_t {
    kRead,  // Also to ask whether it exists.
    kRemove,
    kAppend,
    kWrite,
    kUpdate,     // To read and write.
    kClaim,      // Fails if the name is taken.
    kMoveTo,     // Renames `source` to the path.
    kLinkTo,     // Makes the path a hard link to `source`.
    kMakeUnique  // The call fills in the path.
  };

  struct Request {
    Use use;
    const char* path;
    int folder = AT_FDCWD;
    const char* source = nullptr;
  };

  // Call it in each process that is to run cases.
  void Attach();

  void BeginCase() { noting.store(this, std::memory_order_relaxed); }
  static void StopTracking() { noting.store(nullptr, std::memory_order_relaxed); }
  // Returns whether there is anything to remove.
  bool EndCase(bool has_passed) {
    StopTracking();
    return count_.load(std::memory_order_relaxed) != 0 && PruneAfterCase(has_passed);
  }

  // Call it once the process runs no more cases.
  void RemoveLeftovers() {
    StopTracking();
    Remove(/*only_recurrent=*/false);
  }
  // Removes only paths that were made more than once, since a process that goes on may still use a
  // file that it made once, as for a static.
  void RemoveRecurrentLeftovers() { Remove(/*only_recurrent=*/true); }
  // Forgets the writes of earlier processes, so that they do not make a path recurrent.
  void ForgetWrites();

  bool has_written() const { return has_written_; }
  // Whether the cases of both have written to the same path, and some case also reads it.
  bool SharesNameWith(const CaseFiles& other) const;

  // Makes a call of the C library's, which returns whether it succeeded, and notes what it did.
  static void Observe(const Request& request, bool (*call)(void*), void* context);
  static bool IsTracking() { return noting.load(std::memory_order_relaxed) != nullptr; }

 private:
  static constexpr size_t kMaxEntries = 1024;
  static constexpr size_t kMaxKeptEntries = 16;
  static constexpr size_t kNameSlots = 8192;

  // Inode numbers are soon reused, so the time of creation is compared too.
  struct Identity {
    uint64_t device;
    uint64_t inode;
    uint64_t birth;
    bool operator==(const Identity&) const = default;
  };

  struct Status {
    Identity identity{};
    bool exists = false;
    bool is_folder = false;
    bool is_regular = false;
    bool is_empty = false;
    bool has_other_name = false;
  };

  struct Entry {
    Identity identity;
    uint64_t name;  // The hash of the path's last part.
    bool is_in_use;
    bool is_leftover;  // The case that made it is over.
    bool is_recurrent;
    bool is_claim;
    bool is_link_to_older_file;
    char path[1024];
  };

  static Status StatusOf(const char* path);

  bool Erase(const Entry& entry) const;
  bool MayHoldOlderData(const Entry& entry, const Status& status) const;
  bool IsOlderFile(const char* path) const;
  size_t size() const;
  bool IsRead(uint64_t name) const { return read_[name % kNameSlots] == name; }
  bool IsOwn(const char* path) const;
  bool IsRemovable(const Entry& entry) const;
  Entry* Find(const char* path);
  // These return false if the call can make nothing new.
  bool Prepare(const Request& request, Entry& entry);
  static bool FillInPath(const Request& request, Entry& entry);
  void Add(Entry& entry);
  bool PruneAfterCase(bool has_passed);
  void Remove(bool only_recurrent);
  void Compact();
  void LimitEntries();

  static constinit inline std::atomic<CaseFiles*> noting = nullptr;

  std::atomic<size_t> count_ = 0;
  std::atomic<bool> has_written_ = false;
  std::atomic<bool> has_changed_older_file_ = false;
  std::atomic<bool> has_removed_older_file_ = false;
  // Both are indexed by the hash of a path's last part. `read_` holds that hash, and `written_` the
  // hash of the whole path.
  uint64_t read_[kNameSlots];
  uint64_t written_[kNameSlots];
  Entry entries_[kMaxEntries];
};

}  // namespace confute::internal
