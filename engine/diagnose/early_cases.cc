#include "engine/diagnose/early_cases.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "engine/support/files.h"
#include "engine/support/sha1.h"

namespace confute::internal {
namespace {

// Named by its content, so that it can replace nothing but a copy of itself.
std::string PathOfShrunk(const std::string& folder, const Bug& bug) {
  return JoinPath(folder, "shrunk-" + Sha1Hex(bug.input));
}

// Zero if there is no such file.
ino_t InodeAt(const std::string& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0 ? status.st_ino : 0;
}

}  // namespace

void SaveShrunk(const std::string& folder, Bug& bug) {
  if (folder.empty()) return;
  const std::string file = PathOfShrunk(folder, bug);
  bug.save_error = TryToSave(file, bug.input);
  if (bug.save_error.empty()) bug.file = file;
}

EarlyCases::EarlyCases(std::string folder, Duration delay, std::function<void(const Bug&)> show)
    : folder_(std::move(folder)), due_(Clock::now() + delay), show_(std::move(show)) {}

void EarlyCases::Offer(const Bug& bug) {
  if (!show_) return;
  const auto known = std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) {
    return entry.bug.failure.id == bug.failure.id;
  });
  Entry& entry = known == entries_.end() ? entries_.emplace_back() : *known;
  entry.is_shown = entry.is_shown && entry.bug.input == bug.input;
  entry.bug = bug;
  RemoveOutdatedFile(entry);
}

void EarlyCases::ShowIfDue() {
  for (Entry& entry : entries_) {
    if (entry.is_shown || Clock::now() < due_) continue;
    entry.is_shown = true;
    if (entry.bug.file.empty()) Save(entry);
    show_(entry.bug);
  }
}

void EarlyCases::Save(Entry& entry) const {
  const bool is_new = InodeAt(PathOfShrunk(folder_, entry.bug)) == 0;
  SaveShrunk(folder_, entry.bug);
  RemoveOutdatedFile(entry);
  if (!is_new || entry.bug.file.empty()) return;
  entry.own_file = entry.bug.file;
  entry.own_inode = InodeAt(entry.own_file);
}

void EarlyCases::RemoveOutdatedFile(Entry& entry) {
  if (entry.own_file.empty() || entry.bug.file.empty() || entry.bug.file == entry.own_file) return;
  // Another run may have saved the same case since, as its result.
  if (InodeAt(entry.own_file) == entry.own_inode) unlink(entry.own_file.c_str());
  entry.own_file.clear();
}

}  // namespace confute::internal
