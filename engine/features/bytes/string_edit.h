// The start and the end of every mutation of this feature: it picks a string, and writes it back.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "engine/features/bytes/byte_learner.h"
#include "engine/mutate/mutant.h"

namespace confute::internal {

class StringEdit {
 public:
  explicit StringEdit(Mutant& mutant)
      : mutant_(mutant),
        learner_(mutant.learner<ByteLearner>()),
        id_(mutant.Pick(
            [](const Node& node) { return node.kind == Kind::kString && node.hi > 0; })) {
    if (id_ == kNoNode) return;
    const std::string_view old = mutant.view().TextOf(node());
    text_ = &learner_.StartEdit(old, std::min<size_t>(node().hi, old.size() + mutant.max_growth()));
    // A wrong size is a common cause of bugs.
    if (!text_->sizes().empty() && random().OneIn(kWrongSizeOdds)) text_->ForgetSizes();
  }

  // False if the case has no string.
  explicit operator bool() const { return text_ != nullptr; }

  SizedText& sized() { return *text_; }
  std::string_view text() const { return text_->text(); }
  size_t size() const { return text_->size(); }
  Random& random() { return mutant_.random(); }
  Mutant& mutant() { return mutant_; }
  const Dictionary& dictionary() const { return learner_.dictionary(); }

  // Another string to take parts from, or now and then this one.
  const SizedText& PickExample() {
    const SizedText* example = random().OneIn(8) ? nullptr : learner_.PickExample(node(), random());
    return example != nullptr ? *example : *text_;
  }

  // Makes a few edits in a row, with each of 1, 2, 4 and so on up to `most` equally likely.
  // Returns false if none of them applied.
  bool ApplySeveral(bool (*edit)(StringEdit&), uint64_t most) {
    bool has_changed = false;
    for (uint64_t left = uint64_t{1} << random().Below(std::bit_width(most)); left > 0; --left)
      has_changed |= edit(*this);
    return has_changed && mutant_.SetText(id_, text());
  }

 private:
  static constexpr uint64_t kWrongSizeOdds = 8;

  const Node& node() const { return mutant_[id_]; }

  Mutant& mutant_;
  ByteLearner& learner_;
  NodeId id_;
  SizedText* text_ = nullptr;
};

}  // namespace confute::internal
