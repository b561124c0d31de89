#include "engine/support/listing.h"

#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

// Returns errno, or zero.
int ReadFolder(const std::string& path, std::vector<std::string>& entries) {
  std::error_code error;
  for (std::filesystem::directory_iterator it(path, error); it != end(it); it.increment(error))
    entries.push_back(JoinPath(path, it->path().filename().native()));
  std::sort(entries.begin(), entries.end());
  return error.value();
}

class FolderWalk {
 public:
  explicit FolderWalk(const std::string& folder_to_skip) {
    if (struct stat status{}; stat(folder_to_skip.c_str(), &status) == 0)
      skipped_ = {status.st_dev, status.st_ino};
  }

  Listing From(const std::string& root) && {
    Visit(root);
    // Links come last, so that a folder which can be reached both ways is listed by its real name.
    while (!links_.empty()) {
      for (const std::string& link : std::exchange(links_, {})) Visit(link);
    }
    std::sort(listing_.files.begin(), listing_.files.end());
    std::sort(listing_.unreadable.begin(), listing_.unreadable.end(),
              [](const Unreadable& a, const Unreadable& b) { return a.path < b.path; });
    return std::move(listing_);
  }

 private:
  using Identity = std::pair<dev_t, ino_t>;

  void Visit(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) {
      listing_.unreadable.push_back({path, std::strerror(errno)});
    } else if (S_ISREG(status.st_mode)) {
      listing_.files.push_back(path);
    } else if (S_ISDIR(status.st_mode)) {
      VisitFolder(path, {status.st_dev, status.st_ino});
    } else {
      listing_.unreadable.push_back({path, "not a regular file"});
    }
  }

  void VisitFolder(const std::string& path, Identity identity) {
    if (identity == skipped_ && !visited_.empty() && !visited_.contains(identity)) return;
    if (const auto [known, is_new] = visited_.emplace(identity, path); !is_new) {
      listing_.unreadable.push_back({path, Format("the same folder as {}", known->second)});
      return;
    }
    std::vector<std::string> entries;
    if (const int code = ReadFolder(path, entries); code != 0)
      listing_.unreadable.push_back({path, std::strerror(code)});
    for (const std::string& entry : entries) {
      if (struct stat status{}; lstat(entry.c_str(), &status) == 0 && S_ISLNK(status.st_mode)) {
        links_.push_back(entry);
      } else {
        Visit(entry);
      }
    }
  }

  Identity skipped_{};
  std::map<Identity, std::string> visited_;
  std::vector<std::string> links_;
  Listing listing_;
};

}  // namespace

Listing ListFiles(const std::string& path, const std::string& folder_to_skip) {
  Listing listing = FolderWalk(folder_to_skip).From(path);
  if (!listing.unreadable.empty() && listing.unreadable.front().path == path)
    throw Error(Format("cannot read {}: {}", path, listing.unreadable.front().reason));
  return listing;
}

std::vector<std::string> FilesAt(const std::string& path) {
  std::vector<std::string> files;
  const int code = ReadFolder(path, files);
  if (code == ENOTDIR) return {path};
  if (code != 0) throw SystemError(Format("cannot read {}", path), code);
  std::erase_if(files, [](const std::string& file) {
    return BaseName(file).starts_with('.') || !IsRegularFile(file);
  });
  return files;
}

}  // namespace confute::internal
