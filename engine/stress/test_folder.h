// Manages the folder of --test-dir, which may also hold the user's own files.
//
// A hidden manifest lists each file that we wrote, with a hash. Only those are ever replaced, and
// not once they have been edited. If a name is taken, input.txt becomes input.2.txt.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "engine/support/files.h"

namespace confute::internal {

// Methods throw Error.
class TestFolder {
 public:
  // Creates the folder if it is missing, and locks it against other testers.
  explicit TestFolder(std::string path);

  // Both return the path that the file got.
  std::string Write(std::string_view name, std::string_view content);
  std::string MoveIn(std::string_view name, const std::string& draft);

  // Returns a hidden path for a file that will be passed to MoveIn.
  std::string DraftPath(std::string_view name) const;

  // These find only unedited files that we wrote. The first returns a name, and the second a path.
  std::optional<std::string> FindContent(std::string_view content) const;
  std::optional<std::string> FindName(const std::string& name) const;

  // Removes the file only if we wrote it and it is unedited.
  void Remove(const std::string& name);

 private:
  bool IsOurs(const std::string& name) const;
  std::string ReserveName(std::string_view name, std::string_view content);

  std::string path_;
  Descriptor lock_;
  Descriptor manifest_;
  std::map<std::string, std::string> hashes_;
};

}  // namespace confute::internal
