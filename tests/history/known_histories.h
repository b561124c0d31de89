// Reads and checks the recorded histories of Porcupine's test data, which are not in this project.
#pragma once

#include <confute/history.h>

#include <filesystem>
#include <string>
#include <vector>

namespace confute::known {

struct KnownHistory {
  std::string name;  // The file, within the folder.
  HistoryVerdict verdict;
};

struct CheckedHistory {
  size_t calls;
  HistoryResult result;
  bool
      is_order_sound;  // A legal history's order was replayed, and kept to the model and the times.
};

// $CONFUTE_HISTORIES, or ../shared/histories from the project's top folder.
std::filesystem::path KnownHistoriesFolder();

// Empty if the folder is absent.
std::vector<KnownHistory> ListKnownHistories();

CheckedHistory CheckKnownHistory(const KnownHistory& known);

}  // namespace confute::known
