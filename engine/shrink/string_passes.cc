// Passes on the text of strings. Equal strings are tried together first, then each alone.

#include <algorithm>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "engine/choice/integers.h"
#include "engine/choice/strings.h"
#include "engine/shrink/passes.h"
#include "engine/shrink/searches.h"
#include "engine/shrink/sequences.h"
#include "engine/shrink/sweeps.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxWordSize = 24;

// An earlier integer that seems to give the least size of a string, or kNoNode.
NodeId FindSizeCounter(const ShrinkState& state, NodeId id) {
  const Tree& tree = state.best();
  const Node& string = tree[id];
  if (string.text_size() != string.lo) return kNoNode;
  const NodeId counter = FindCounter(tree, id, string.text_size());
  // If the property sees its raw input, a wrong guess shifts its bytes. So be stricter there.
  return state.codec().exposes_bytes() && counter + 1 != id ? kNoNode : counter;
}

// Shrinks one or more strings that hold the same text, and gives them all the same edits.
class StringShrinker {
 public:
  StringShrinker(ShrinkState& state, std::vector<NodeId> ids)
      : state_(state),
        base_(state.best()),
        ids_(std::move(ids)),
        node_(base_[ids_.front()]),
        text_(base_.TextOf(ids_.front())),
        counter_(FindSizeCounter(state, ids_.front())) {}

  void Shorten() {
    // One call shows whether only the size matters.
    if (size() >= kLongSequence)
      Try(std::string(size(), SimplestByte(node_, base_.view().AlphabetOf(node_))));
    SweepChunks(
        state_, [&] { return size(); },
        [&](size_t begin, size_t end) {
          Try(std::string(text_).erase(begin, end - begin));
          return true;
        });
  }

  // Tries the bytes of a long string that Shorten skipped after too many misses.
  void DeleteBytes() {
    SweepItems(
        state_, [&] { return size(); }, [&](size_t at) { return text_[at] == text_[at + 1]; },
        [&](size_t at) { Try(std::string(text_).erase(at, 1)); });
  }

  void Simplify() {
    const std::string alphabet = RankedAlphabet(node_, base_.view().AlphabetOf(node_));
    RenumberBytes(alphabet);
    FillWith(alphabet.front());
    // All bytes may have to meet one condition, such as being letters. Its simplest byte does.
    const auto is_simpler = [&](char a, char b) { return RankAt(a) < RankAt(b); };
    if (size() > 0) FillWith(*absl::c_min_element(text_, is_simpler));
    size_t misses = 0;
    for (size_t at = 0; at < size(); ++at) {
      if (text_[at] == alphabet.front()) continue;
      // After many misses, only the first occurrence of each byte is tried.
      const bool is_first = text_.find(text_[at]) == at;
      if (!is_first && misses >= MaxMissesInARow(base_)) continue;
      const uint64_t gains = state_.gains();
      if (is_first && text_.rfind(text_[at]) != at) LowerByte(alphabet, at, /*everywhere=*/true);
      LowerByte(alphabet, at, /*everywhere=*/false);
      misses = state_.gains() == gains ? misses + 1 : 0;
    }
    SortBytes(alphabet.front());
  }

 private:
  size_t size() const { return state_.IsOutOfTime() ? 0 : text_.size(); }
  uint8_t RankAt(char byte) const { return ByteRank(node_, static_cast<uint8_t>(byte)); }

  bool Try(std::string text) {
    if (text == text_) return false;
    Edit edit(base_);
    for (const NodeId id : ids_) edit.SetText(id, text);
    if (text.size() < node_.lo) {
      const uint64_t missing = node_.lo - text.size();
      if (counter_ == kNoNode || Magnitude(base_[counter_]) < missing) return false;
      edit.Set(counter_, base_[counter_].value - missing);
    }
    if (!state_.Try(edit)) return false;
    text_ = std::move(text);
    return true;
  }

  void FillWith(char byte) {
    SweepChunks(
        state_, [&] { return size(); },
        [&](size_t begin, size_t end) {
          if (std::string_view(text_).substr(0, end).find_first_not_of(byte, begin) >= end)
            return false;
          Try(std::string(text_).replace(begin, end - begin, end - begin, byte));
          return true;
        });
  }

  // Uses the simplest bytes that keep the pattern of equal and unequal ones.
  void RenumberBytes(const std::string& alphabet) {
    std::string seen;
    std::string text = text_;
    for (char& byte : text) {
      if (seen.find(byte) == std::string::npos) seen += byte;
      byte = alphabet[seen.find(byte)];
    }
    Try(std::move(text));
  }

  void LowerByte(const std::string& alphabet, size_t at, bool everywhere) {
    const std::string start = text_;
    Node byte_node{};
    byte_node.kind = Kind::kInteger;
    byte_node.hi = UINT8_MAX;
    byte_node.traits = node_.traits & kCharacters;
    byte_node.value = static_cast<uint8_t>(start[at]);
    const auto replace_with = [&](char byte) {
      std::string text = start;
      if (everywhere) std::replace(text.begin(), text.end(), start[at], byte);
      text[at] = byte;
      return Try(std::move(text));
    };
    LowerNumber(byte_node, [&](uint64_t value) {
      const auto byte = static_cast<char>(value);
      return alphabet.find(byte) != std::string::npos && replace_with(byte);
    });
    // In a small alphabet that search mostly misses, so search the alphabet itself too.
    if (text_ != start || alphabet.size() > UINT8_MAX) return;
    FindSmallest(alphabet.find(start[at]),
                 [&](uint64_t index) { return replace_with(alphabet[index]); });
  }

  void SortBytes(char simplest) {
    std::string sorted = text_;
    absl::c_sort(sorted, [&](char a, char b) { return RankAt(a) < RankAt(b); });
    if (Try(std::move(sorted))) return;
    if (size() >= kLongSequence) {
      std::string others = text_;
      const size_t count = std::erase(others, simplest);
      Try(std::string(count, simplest) + others);
    }
    for (size_t at = 1, misses = 0; at < size() && misses < MaxMissesInARow(base_); ++at) {
      if (RankAt(text_[at]) >= RankAt(text_[at - 1])) continue;
      std::string swapped = text_;
      std::swap(swapped[at - 1], swapped[at]);
      misses = Try(std::move(swapped)) ? 0 : misses + 1;
    }
  }

  ShrinkState& state_;
  Tree base_;  // A copy, since a gain may move the nodes of the best case.
  std::vector<NodeId> ids_;
  Node node_;
  std::string text_;
  NodeId counter_;
};

void ForEachString(ShrinkState& state, void (StringShrinker::*shrink)()) {
  const Tree& tree = state.best();
  ForEachNode(state, [&](NodeId id) {
    const auto has_text = [&] {
      return IsOfKind(tree, id, Kind::kString) && !tree.TextOf(id).empty();
    };
    const auto is_equal = [&](const Node& node) {
      return node.kind == Kind::kString && tree.view().TextOf(node) == tree.TextOf(id);
    };
    if (!has_text()) return;
    const std::vector<NodeId> equals = FindNodes(tree, is_equal, id);
    if (equals.size() > 1) (StringShrinker(state, equals).*shrink)();
    if (has_text()) (StringShrinker(state, {id}).*shrink)();
  });
}

}  // namespace

void ShortenStrings(ShrinkState& state) { ForEachString(state, &StringShrinker::Shorten); }
void DeleteSingleBytes(ShrinkState& state) { ForEachString(state, &StringShrinker::DeleteBytes); }
void SimplifyStrings(ShrinkState& state) { ForEachString(state, &StringShrinker::Simplify); }

// Replaces a word by another that the program compared it with. No small change would lead from one
// keyword to a shorter one.
void SubstituteWords(ShrinkState& state) {
  const Tree& tree = state.best();
  const auto is_word = [](const Node& node) {
    return node.kind == Kind::kString && node.text_size() > 1;
  };
  if (state.IsOutOfTime() || absl::c_none_of(tree.content().nodes, is_word)) return;
  const std::span comparisons = state.LogComparisons().texts();
  ForEachNode(state, [&](NodeId id) {
    if (!is_word(tree[id])) return;
    const std::string text(tree.TextOf(id));
    const auto substitute = [&](std::string_view have, std::string_view want) {
      const size_t at = text.find(have);
      if (at == std::string::npos || want.empty()) return false;
      // Only the start of the old word may have been compared, so try every length for it.
      for (size_t size = want.size(); size <= std::min(text.size() - at, kMaxWordSize); ++size) {
        if (state.Try(Edit(tree).SetText(id, std::string(text).replace(at, size, want))))
          return true;
      }
      return false;
    };
    for (const TextComparison& comparison : comparisons) {
      if (substitute(comparison.left(), comparison.right()) ||
          substitute(comparison.right(), comparison.left()))
        return;
    }
  });
}

}  // namespace confute::internal
