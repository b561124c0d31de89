// Lists the files in a folder or a tree of folders.
#pragma once

#include <string>
#include <vector>

namespace confute::internal {

struct Unreadable {
  std::string path;
  std::string reason;
};

// Both lists are sorted by path.
struct Listing {
  std::vector<std::string> files;
  std::vector<Unreadable> unreadable;
};

// Follows links and includes hidden files. A plain file is listed by itself. Pipes, devices and
// folders that were already visited count as unreadable. Throws Error if `path` itself cannot be
// read. `folder_to_skip` is left out wherever it lies below `path`.
Listing ListFiles(const std::string& path, const std::string& folder_to_skip = "");

// Returns the files directly in a folder, sorted and without hidden ones. If `path` is not a
// folder, returns just that.
std::vector<std::string> FilesAt(const std::string& path);

}  // namespace confute::internal
