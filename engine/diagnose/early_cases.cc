#include "engine/diagnose/early_cases.h"

#include <sys/stat.h>
#include <unistd.h>

#include <tuple>
#include <utility>

#include "absl/algorithm/container.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/sha1.h"

namespace confute::internal {
namespace {

// A file is named by its content, so it can only replace a copy of itself.
std::string PathOfInput(const std::string& folder, std::string_view prefix,
                        std::string_view input) {
  return JoinPath(folder, Format("{}-{}", prefix, Sha1Hex(input)));
}

// Returns zero if there is no such file.
ino_t InodeAt(const std::string& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0 ? status.st_ino : 0;
}

}  // namespace

std::pair<std::string, std::string> SaveInput(const std::string& folder, std::string_view prefix,
                                              std::string_view input) {
  if (folder.empty()) return {};
  const std::string file = PathOfInput(folder, prefix, input);
  const std::string error = TryToSave(file, input);
  return {error.empty() ? file : "", error};
}

EarlyCases::EarlyCases(std::string folder, Duration delay, std::function<void(const Bug&)> show)
    : folder_(std::move(folder)), due_(Clock::now() + delay), show_(std::move(show)) {}

void EarlyCases::Offer(const Bug& bug) {
  if (!show_) return;
  const auto known = absl::c_find_if(
      entries_, [&](const Entry& entry) { return entry.bug.failure.id == bug.failure.id; });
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
  const bool is_new = InodeAt(PathOfInput(folder_, "shrunk", entry.bug.input)) == 0;
  std::tie(entry.bug.file, entry.bug.save_error) = SaveInput(folder_, "shrunk", entry.bug.input);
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
