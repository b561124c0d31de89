// One string of the shrinker's best case, which the passes of this feature work on.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "engine/choice/integers.h"
#include "engine/features/bytes/tokens.h"
#include "engine/shrink/sweeps.h"

namespace confute::internal {

class StringTarget {
 public:
  StringTarget(ShrinkState& state, NodeId id) : state_(state), id_(id) {}

  ShrinkState& state() const { return state_; }
  NodeId id() const { return id_; }
  // Only an attempt changes it. It is empty once time is up, or if the node is no longer a string.
  std::string_view text() const {
    const bool is_there = IsOfKind(state_.best(), id_, Kind::kString) && !is_out_of_time_;
    return is_there ? state_.best().TextOf(id_) : "";
  }

  bool Try(std::string_view text) { return Fits(text) && NoteTime(state_.Try(EditTo(text))); }
  bool Probe(std::string_view text) { return Fits(text) && NoteTime(state_.Probe(EditTo(text))); }
  const ComparisonLog& LogComparisons(std::string_view text) {
    return state_.LogComparisons(EditTo(text).Build());
  }
  bool TryReplacing(ByteRange range, std::string_view word) {
    return range.end <= text().size() &&
           Try(std::string(text()).replace(range.begin, range.size(), word));
  }

 private:
  bool NoteTime(bool result) {
    is_out_of_time_ = state_.IsOutOfTime();
    return result;
  }
  bool Fits(std::string_view text) const {
    return !this->text().empty() && InRange(state_.best()[id_], text.size());
  }
  Edit EditTo(std::string_view text) const {
    Edit edit(state_.best());
    edit.SetText(id_, text);
    return edit;
  }

  ShrinkState& state_;
  NodeId id_;
  bool is_out_of_time_ = false;
};

// Visits the strings with a size in this range.
inline void ForEachStringOfSize(ShrinkState& state, size_t least, size_t most,
                                void (*visit)(StringTarget& target)) {
  ForEachNode(state, [&](NodeId id) {
    StringTarget target(state, id);
    if (least <= target.text().size() && target.text().size() <= most) visit(target);
  });
}

}  // namespace confute::internal
