// Reads the log of a hunt's libFuzzer, which also holds its own children's.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/fuzz/last_input.h"

namespace confute::internal {

class HuntLog {
 public:
  enum class Echo {
    kAll,
    kWithoutProgress,  // The hunt shows its own.
    kOwnLines,         // Only Confute's, and libFuzzer's errors.
  };

  // Puts libFuzzer's counts in `last_input`, and passes on whole lines to `print`.
  HuntLog(LastInput& last_input, Echo echo, std::function<void(std::string_view)> print)
      : last_input_(last_input), echo_(echo), print_(std::move(print)) {}

  void Read(std::string_view chunk);
  // Call it when a fuzzer has ended. The next one's log would mostly repeat this one's.
  void EndRound();
  void Print(std::string_view lines) const { print_(lines); }

  std::vector<std::string> FailingFiles() const {
    return artifacts_.empty() && !running_.empty() ? std::vector{running_} : artifacts_;
  }

 private:
  // Returns whether to echo it.
  bool ReadLine(std::string_view line);
  bool ReadProgress(std::string_view line);

  LastInput& last_input_;
  Echo echo_;
  std::function<void(std::string_view)> print_;
  bool is_muted_ = false;
  std::string line_;
  std::string running_;  // A file from the command line, for which libFuzzer writes no copy.
  std::vector<std::string> artifacts_;
};

}  // namespace confute::internal
