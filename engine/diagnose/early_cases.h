// Shows verified cases ahead of the report, once an investigation has gone on for a while.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/diagnose/bug.h"

namespace confute::internal {

// Saves an input as `folder/prefix-HASH`, unless `folder` is empty. Returns the path if the file
// was written, and the error if that failed.
std::pair<std::string, std::string> SaveInput(const std::string& folder, std::string_view prefix,
                                              std::string_view input);

class EarlyCases {
 public:
  EarlyCases(std::string folder, Duration delay, std::function<void(const Bug&)> show);

  // Takes the place of the last case of the same failure. If that one was saved here, its file is
  // removed once the new one has a file, so that what is left does not depend on timing.
  void Offer(const Bug& bug);

  // Saves and shows the cases that are waiting, if the delay is over.
  void ShowIfDue();

 private:
  struct Entry {
    Bug bug;
    bool is_shown = false;
    std::string own_file;  // One that did not exist before it was saved here.
    ino_t own_inode = 0;
  };

  void Save(Entry& entry) const;
  static void RemoveOutdatedFile(Entry& entry);

  std::string folder_;
  Clock::time_point due_;
  std::function<void(const Bug&)> show_;
  std::vector<Entry> entries_;
};

}  // namespace confute::internal
