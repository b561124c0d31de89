// Guides the fuzzer towards cases that coverage alone cannot tell apart.
//
//   if (queue.full()) confute::Classify("full");
//   confute::Maximize(queue.size());
#pragma once

#include <confute/internal/feedback.h>

#include <string_view>

namespace confute {

// Puts the case in a class. A new label counts as new coverage, and --stats shows how often each
// came up. Up to 2,048 labels are told apart.
inline void Classify(std::string_view label) { internal::NoteLabel(label); }

// Gives the case a score, which is its highest if there are several calls. The case with the best
// score so far is kept, and gets half of the mutations.
template <class Number>
void Maximize(Number score) {
  internal::NoteScore(static_cast<double>(score));
}

}  // namespace confute
