// The files in a folder tree.
#pragma once

#include <string>
#include <vector>

namespace confute::internal {

struct Unreadable {
  std::string path;
  std::string reason;
};

// Both are in order of path.
struct Listing {
  std::vector<std::string> files;
  std::vector<Unreadable> unreadable;
};

// Follows links and includes hidden files. A plain file gives itself. Whatever could block a reader
// or lead in a circle counts as unreadable. Throws Error if `path` itself cannot be read.
// `folder_to_skip` is left out wherever it lies below `path`.
Listing ListFiles(const std::string& path, const std::string& folder_to_skip = "");

// A folder's own files in order of name, but for hidden ones; or else the path itself.
std::vector<std::string> FilesAt(const std::string& path);

}  // namespace confute::internal
