// Writes to the trace why a thread stops running, and leaves out the lines that a loop repeats.
#pragma once

#include <confute/internal/scheduler.h>
#include <confute/internal/trace.h>

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "engine/support/format.h"

namespace confute::internal {

// Returns a phrase such as "before a write".
inline std::string_view DescribeAction(Action action) {
  constexpr std::string_view kPhrases[] = {"before its next call",
                                           "before a read",
                                           "before a write",
                                           "before an atomic load",
                                           "before an atomic store",
                                           "before an atomic update",
                                           "before an exchange",
                                           "before a compare-exchange",
                                           "before a fence",
                                           "in a yield",
                                           "in a sleep",
                                           "before locking",
                                           "before unlocking",
                                           "before waiting",
                                           "before notifying",
                                           "before starting a thread",
                                           "before joining a thread"};
  static_assert(std::size(kPhrases) == static_cast<size_t>(Action::kJoin) + 1);
  return kPhrases[static_cast<size_t>(action)];
}

// Counts the lines of one thread.
class TraceFolder {
 public:
  // Adds a line with the thread's place in the user's code, unless it has been added twice already.
  void TraceEvent(size_t thread, const std::string& text) {
    constexpr size_t kMaxRepeats = 2;
    if (++counts_[text] > kMaxRepeats) {
      ++folded_;
    } else {
      TraceHere(thread, text);
    }
  }

  // Traces how many lines were left out, and resets the counts.
  void Flush(size_t thread) {
    if (folded_ > 0) Trace(thread, Format("// and {} more like those", folded_));
    counts_.clear();
    folded_ = 0;
  }

  // Lines are folded only within a stretch in which no thread gets on.
  bool IsNewStretch(uint64_t stretch) { return std::exchange(stretch_, stretch) != stretch; }

 private:
  std::map<std::string, size_t, std::less<>> counts_;
  size_t folded_ = 0;
  uint64_t stretch_ = 0;
};

}  // namespace confute::internal
