#include "engine/choice/replay_supplier.h"

#include <algorithm>
#include <utility>

#include "engine/choice/floats.h"
#include "engine/choice/integers.h"

namespace confute::internal {
namespace {

// How many nodes to search for a label or kind, before treating the draw as a new one.
constexpr NodeId kLookahead = 8;

// Level::end for a span that has no counterpart in the script.
constexpr NodeId kUnscripted = 0;

}  // namespace

ReplaySupplier::ReplaySupplier(CaseView script, const ReplayOptions& options)
    : Supplier(/*follows_spans=*/true),
      script_(script),
      missing_(options.missing),
      random_(options.seed, options.style) {
  levels_.reserve(16);
  levels_.push_back({0, 0, script.size(), missing_, false});
}

// Prefers a node with the same label. Otherwise it uses the next node, which a later draw with that
// node's label can still take, since the edit may have renamed a draw or added one.
NodeId ReplaySupplier::TakeSibling(uint32_t label) {
  Level& level = levels_.back();
  NodeId id = level.anchor;
  for (NodeId step = 0; step < kLookahead && id < level.end; ++step, id = script_.After(id)) {
    if (script_[id].tag.label != label) continue;
    level.anchor = level.next = script_.After(id);
    return id;
  }
  if (level.next >= level.end) return kNoNode;
  id = level.next;
  level.next = script_.After(id);
  return id;
}

ReplaySupplier::Match ReplaySupplier::Take(const Node& request) {
  if (std::exchange(is_retrying_, false)) return {kNoNode, Fill::kRandom};
  const NodeId sibling = TakeSibling(request.tag.label);
  if (sibling == kNoNode) return {kNoNode, levels_.back().fill};
  const Node& offered = script_[sibling];
  if (offered.kind == Kind::kBlank) return {kNoNode, static_cast<Fill>(offered.value)};
  if (request.kind == Kind::kGroup) return {sibling, missing_};
  const NodeId end = std::min(script_.After(sibling), sibling + kLookahead);
  for (NodeId id = sibling; id < end; ++id) {
    if (script_[id].kind == request.kind) return {id, missing_};
  }
  return {kNoNode, missing_};
}

// Notes how a draw that the script lacks is filled, and returns whether that is at random.
bool ReplaySupplier::FillsAtRandom(Fill fill) {
  last_was_random_ = fill == Fill::kRandom;
  levels_.back().holds_random |= last_was_random_;
  return last_was_random_;
}

bool ReplaySupplier::ChooseElement(Node& node) {
  Level& level = levels_.back();
  if (level.next >= level.end) {
    chosen_span_ = {kNoNode, level.fill};
    return FillsAtRandom(level.fill) && random_.Choose(node);
  }
  if (script_[level.next].kind != Kind::kElement) {
    chosen_span_ = {kNoNode, missing_};
    return false;
  }
  chosen_span_ = {level.next, missing_};
  level.next = script_.After(level.next);
  node.value = node.hi;
  return true;
}

bool ReplaySupplier::Choose(Node& node) {
  if (node.kind == Kind::kElement) return ChooseElement(node);
  const Match match = Take(node);
  chosen_span_ = match;
  if (match.id == kNoNode) return FillsAtRandom(match.fill) && random_.Choose(node);
  last_was_random_ = false;
  const Node& scripted = script_[match.id];
  node.value = node.kind == Kind::kFloat ? NearestFloat(node, ToDouble(scripted))
                                         : NearestInteger(node, scripted);
  return true;
}

size_t ReplaySupplier::ChooseString(const Node& node, const Alphabet& alphabet,
                                    std::span<char> out) {
  const Match match = Take(node);
  if (match.id == kNoNode)
    return FillsAtRandom(match.fill) ? random_.ChooseString(node, alphabet, out) : 0;
  last_was_random_ = false;
  return script_.TextOf(script_[match.id]).copy(out.data(), out.size());
}

bool ReplaySupplier::CanRetry() {
  is_retrying_ = last_was_random_ && random_.CanRetry();
  return is_retrying_;
}

void ReplaySupplier::Enter(const Node& span) {
  const Match match = span.IsChoice() ? chosen_span_ : Take(span);
  if (match.id == kNoNode) {
    random_.Enter(span);
    levels_.push_back({0, 0, kUnscripted, match.fill, false});
    return;
  }
  // A group takes a node of another kind as its only child.
  const NodeId first = script_[match.id].kind == span.kind ? match.id + 1 : match.id;
  levels_.push_back({first, first, script_.After(match.id), match.fill, false});
}

void ReplaySupplier::Leave() {
  if (levels_.back().end == kUnscripted) random_.Leave();
  last_was_random_ = levels_.back().holds_random;
  levels_.pop_back();
  levels_.back().holds_random |= last_was_random_;
}

}  // namespace confute::internal
