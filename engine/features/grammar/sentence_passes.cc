// Shrinks a sentence along its parse tree. The passes for any string then simplify its tokens.

#include <algorithm>
#include <utility>

#include "engine/features/grammar/grammar.h"
#include "engine/grammar/sentences.h"
#include "engine/shrink/sweeps.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxHoistedParts = 16;

class SentenceShrinker {
 public:
  SentenceShrinker(ShrinkState& state, NodeId id, const LoadedGrammar& grammar)
      : state_(state),
        id_(id),
        language_(grammar),
        grammar_(grammar.grammar),
        tree_(language_.Parse(Unmarked(state.best().TextOf(id)))) {}

  // Outer parts go first, since they take the most with them. A gain keeps the ids before it.
  void Run() {
    for (PartId id = 0; id < tree_.size() && IsInStep(); ++id) {
      if (tree_[id].size() == 0) continue;
      if (tree_[id].IsLiteral()) {
        Try(tree_.SlotOf(id), {});
      } else if (!TryDerivation(id, {})) {
        if (grammar_[tree_[id].symbol].kind == Symbol::Kind::kRepeat) DeleteItemsOf(id);
        while (Hoist(id) || TryOtherProductions(id)) {
        }
      }
    }
  }

 private:
  // A gain may also have changed the case around the sentence.
  bool IsInStep() const {
    return !state_.IsOutOfTime() && IsOfKind(state_.best(), id_, Kind::kString) &&
           Unmarked(state_.best().TextOf(id_)) == tree_.text;
  }

  bool Try(const Slot& slot, const ParseTree& fragment) {
    if (fragment.text.size() > slot.end - slot.begin || !IsInStep()) return false;
    std::optional<ParseTree> smaller = language_.Replace(tree_, slot, fragment);
    if (!smaller || smaller->text.size() > tree_.text.size() ||
        !state_.Try(Edit(state_.best()).SetText(id_, ToHeldText(*smaller)))) {
      return false;
    }
    tree_ = *std::move(smaller);
    return true;
  }

  bool TryDerivation(PartId id, DeriveOptions options) {
    Random random(0);
    const std::optional<ParseTree> fragment =
        language_.Derive(tree_[id].symbol, tree_, tree_.SlotOf(id), random, std::move(options));
    return fragment && Try(tree_.SlotOf(id), *fragment);
  }

  void DeleteItemsOf(PartId list) {
    const uint32_t least = grammar_[tree_[list].symbol].min;
    std::vector<PartId> items = tree_.Children(list);
    SweepChunks(
        state_, [&] { return items.size(); },
        [&](size_t begin, size_t end) {
          if (items.size() - (end - begin) < least) return false;
          if (Try(tree_.SlotOf(list, items, begin, end), {})) items = tree_.Children(list);
          return true;
        });
  }

  // Puts a descendant of the same symbol in a part's place. It halves the way to the largest, so
  // that deep nesting goes in few steps, and then tries the largest few.
  bool Hoist(PartId id) {
    std::vector<PartId> inner;
    for (PartId part = id + 1; part < tree_.After(id); ++part) {
      if (tree_[part].symbol == tree_[id].symbol && tree_[part].size() < tree_[id].size())
        inner.push_back(part);
    }
    std::stable_sort(inner.begin(), inner.end(),
                     [&](PartId a, PartId b) { return tree_[a].size() > tree_[b].size(); });
    for (size_t rank = inner.size(); rank > 0;
         rank = rank > kMaxHoistedParts ? std::max(rank / 2, kMaxHoistedParts) : rank - 1) {
      if (Try(tree_.SlotOf(id), tree_.Copy(tree_.SlotOf(inner[rank - 1])))) return true;
    }
    return false;
  }

  // Tries each production at its simplest, and then with what this part holds that fits in it.
  bool TryOtherProductions(PartId id) {
    const std::vector<Production>& productions = grammar_[tree_[id].symbol].productions;
    if (productions.size() < 2 || grammar_[tree_[id].symbol].IsTerminal()) return false;
    const auto find_inner = [&](SymbolId symbol) -> std::optional<PartRef> {
      for (PartId part = id + 1; part < tree_.After(id); ++part) {
        if (tree_[part].symbol == symbol && tree_.FindLiteral(part, tree_.After(part)) == nullptr)
          return PartRef{&tree_, part};
      }
      return std::nullopt;
    };
    for (uint32_t i = 0; i < productions.size(); ++i) {
      if (productions[i].shortest.bytes > tree_[id].size()) continue;
      if (TryDerivation(id, {.production = i}) ||
          TryDerivation(id, {.production = i, .find_donor = find_inner}))
        return true;
    }
    return false;
  }

  ShrinkState& state_;
  NodeId id_;
  Language language_;
  const Grammar& grammar_;
  ParseTree tree_;
};

}  // namespace

void ShrinkSentences(ShrinkState& state) {
  ForEachNode(state, [&](NodeId id) {
    if (!state.best()[id].IsSentence()) return;
    if (const LoadedGrammar* grammar =
            FindOrLoadGrammar(state.best()[id].site, state.definitions()))
      SentenceShrinker(state, id, *grammar).Run();
  });
}

}  // namespace confute::internal
