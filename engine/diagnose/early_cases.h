// Shows verified cases before the full report, once a diagnosis has taken a while.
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

  // Replaces the previous case of the same failure. If this class saved that case, its file is
  // removed once the new case has one, so that the files left over do not depend on timing.
  void Offer(const Bug& bug);

  // Saves and shows the cases that are waiting, if the delay is over.
  void ShowIfDue();

 private:
  struct Entry {
    Bug bug;
    bool is_shown = false;
    std::string own_file;  // A file that this class created.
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
