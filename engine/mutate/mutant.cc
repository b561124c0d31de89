#include "engine/mutate/mutant.h"

#include <algorithm>

#include "engine/choice/sampling.h"

namespace confute::internal {
namespace {

constexpr int kGuessedBytes = 8;
constexpr size_t kDistinctBytes = 6;

bool IsPlainValue(const Node& node) {
  return node.kind == Kind::kAlternative ? node.Has(kHoldsNothing)
                                         : node.kind == Kind::kInteger || node.kind == Kind::kFloat;
}

}  // namespace

bool Mutant::SetSentence(NodeId id, std::string_view text) {
  for (const auto& learner : memory_.learners) {
    if (const auto admitted = learner->Admit(view_, id, text, random_))
      return WriteText(id, *admitted);
  }
  return false;
}

void Mutant::WriteVariation(Part part, uint64_t odds) {
  for (NodeId id = part.id; id < part.view.After(part.id); ++id) {
    const Node& node = part.view[id];
    if (IsPlainValue(node) && random_.OneIn(odds)) {
      out_.WriteNumber(node, SampleNumber(node, random_));
    } else if (node.kind == Kind::kString && random_.OneIn(2 * odds)) {
      out_.WriteString(node, "");
    } else if (node.kind == Kind::kList && node.lo == 0 && random_.OneIn(2 * odds)) {
      id += node.extent - 1;  // Skips the elements.
    } else {
      out_.Write(part.view, id, id + 1);
    }
  }
}

void Mutant::WriteDistinct(Part part) {
  for (NodeId id = part.id; id < part.view.After(part.id); ++id) {
    const Node& node = part.view[id];
    if (node.kind == Kind::kString) {
      const std::span text =
          text_buffer().first(std::clamp<size_t>(kDistinctBytes, node.lo, node.hi));
      for (char& byte : text) byte = static_cast<char>(random_.Next());
      out_.WriteString(node, {text.data(), text.size()});
    } else if (IsPlainValue(node)) {
      out_.WriteNumber(node, SampleUniform(node, random_));
    } else {
      out_.Write(part.view, id, id + 1);
    }
  }
}

void Mutant::WriteGuess(const Node& selector, uint64_t value) {
  has_guessed_ = true;
  out_.WriteNumber(selector, value);
  const bool is_simple = random_.OneIn(2);
  for (int i = 0; i < kGuessedBytes; ++i)
    out_.WriteNumber(ListEnd(), is_simple ? 0 : random_.Next());
}

}  // namespace confute::internal
