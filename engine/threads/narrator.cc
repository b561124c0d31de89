#include "engine/threads/narrator.h"

#include <confute/internal/trace.h>

#include "engine/support/format.h"

namespace confute::internal {

std::string_view DescribeAction(Action action) {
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
                                           "before notifying"};
  static_assert(std::size(kPhrases) == static_cast<size_t>(Action::kNotify) + 1);
  return kPhrases[static_cast<size_t>(action)];
}

void TraceFolder::TraceEvent(size_t thread, const std::string& text) {
  constexpr size_t kMaxRepeats = 2;
  if (++counts_[text] > kMaxRepeats) {
    ++folded_;
  } else {
    TraceHere(thread, text);
  }
}

void TraceFolder::Flush(size_t thread) {
  if (folded_ > 0) Trace(thread, Format("// and {} more like those", folded_));
  counts_.clear();
  folded_ = 0;
}

}  // namespace confute::internal
