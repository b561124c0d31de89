// Reads and checks recorded histories in the two formats of Porcupine's test data.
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

// Those in the folder's verdicts.tsv. Empty if there is none.
std::vector<KnownHistory> ListKnownHistories(const std::filesystem::path& folder);

CheckedHistory CheckKnownHistory(const std::filesystem::path& folder, const KnownHistory& known);

}  // namespace confute::known
