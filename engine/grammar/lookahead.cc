#include "engine/grammar/lookahead.h"

#include <algorithm>
#include <deque>
#include <numeric>
#include <utility>

#include "engine/support/error.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxLookaheadBytes = size_t{256} << 20;

// The owner of each state, in order. A lexer's states have no part in parsing, but do no harm.
std::vector<SymbolId> OwnersOfStates(const Grammar& grammar) {
  std::vector<SymbolId> owners(grammar.states.size(), kNoSymbol);
  for (SymbolId id = 0; id < grammar.symbols.size(); ++id) {
    if (grammar[id].IsTerminal()) continue;
    for (const Production& production : grammar[id].productions) owners[production.start] = id;
  }
  for (size_t i = 1; i < owners.size(); ++i) {
    if (owners[i] == kNoSymbol) owners[i] = owners[i - 1];
  }
  return owners;
}

// The symbols that can match no input. That includes the end of the input.
std::vector<bool> FindNullable(const Grammar& grammar, const std::vector<SymbolId>& owners) {
  std::vector<bool> is_nullable(grammar.symbols.size());
  std::vector<bool> is_reached(grammar.states.size());
  std::vector<std::vector<StateId>> blocked(grammar.symbols.size());
  std::vector<StateId> pending;
  for (SymbolId id = 0; id < grammar.symbols.size(); ++id) {
    is_nullable[id] = grammar[id].kind == Symbol::Kind::kEnd;
    if (grammar[id].IsTerminal()) continue;
    for (const Production& production : grammar[id].productions)
      pending.push_back(production.start);
  }
  while (!pending.empty()) {
    const StateId id = pending.back();
    pending.pop_back();
    if (is_reached[id]) continue;
    is_reached[id] = true;
    if (const State& state = grammar.states[id]; !state.is_final) {
      (is_nullable[state.next] ? pending : blocked[state.next]).push_back(state.after);
    } else {
      is_nullable[owners[id]] = true;
      for (const StateId after : std::exchange(blocked[owners[id]], {})) pending.push_back(after);
    }
  }
  return is_nullable;
}

}  // namespace

Lookahead::Lookahead(const Grammar& grammar) : state_count_(grammar.states.size()) {
  const Symbol::Kind terminal =
      grammar.has_lexer() ? Symbol::Kind::kToken : Symbol::Kind::kCharacter;
  for (const Symbol& symbol : grammar.symbols) {
    if (symbol.kind != terminal) continue;
    for (const auto [first, last] : symbol.members.ranges())
      bounds_.insert(bounds_.end(), {first, last + 1});
  }
  std::sort(bounds_.begin(), bounds_.end());
  bounds_.erase(std::unique(bounds_.begin(), bounds_.end()), bounds_.end());
  for (uint32_t unit = 0; unit < low_classes_.size(); ++unit) low_classes_[unit] = Search(unit);

  // The sets are: what each state allows, what each symbol starts with, what may follow each
  // symbol, and what the rest of each state's production starts with.
  const size_t symbols = grammar.symbols.size();
  const auto first = [&](SymbolId id) { return static_cast<uint32_t>(state_count_ + id); };
  const auto follow = [&](SymbolId id) {
    return static_cast<uint32_t>(state_count_ + symbols + id);
  };
  const auto rest = [&](StateId id) {
    return static_cast<uint32_t>(state_count_ + 2 * symbols + id);
  };
  std::vector<std::vector<uint32_t>> supersets(2 * (state_count_ + symbols));
  words_ = class_of_end() / 64 + 1;
  if (supersets.size() * words_ * sizeof(uint64_t) > kMaxLookaheadBytes) {
    throw Error(Format("{}: the tables to parse this grammar would take over {} MiB",
                       grammar[grammar.start].place, kMaxLookaheadBytes >> 20));
  }
  bits_.resize(supersets.size() * words_);

  for (SymbolId id = 0; id < symbols; ++id) {
    const Symbol& symbol = grammar[id];
    Add(follow(id), class_of_end());  // Any symbol may be parsed on its own.
    for (const RangeSet::Range range : symbol.members.ranges()) {
      for (uint32_t c = ClassOf(range.first); symbol.kind == terminal && c <= ClassOf(range.last);
           ++c)
        Add(first(id), c);
    }
    for (const Production& production : symbol.productions) {
      if (!symbol.IsTerminal()) supersets[rest(production.start)].push_back(first(id));
    }
  }
  const std::vector<SymbolId> owners = OwnersOfStates(grammar);
  const std::vector<bool> is_nullable = FindNullable(grammar, owners);
  for (StateId id = 0; id < state_count_; ++id) {
    const State& state = grammar.states[id];
    if (state.is_final) supersets[follow(owners[id])].push_back(id);
    if (state.next == kNoSymbol) continue;
    supersets[first(state.next)].insert(supersets[first(state.next)].end(), {id, rest(id)});
    supersets[state.after].push_back(follow(state.next));
    if (!is_nullable[state.next]) continue;
    supersets[state.after].push_back(id);
    supersets[rest(state.after)].push_back(rest(id));
  }
  Propagate(supersets);
  bits_.resize((state_count_ + symbols) * words_);
  bits_.shrink_to_fit();
}

uint32_t Lookahead::Search(uint32_t unit) const {
  return static_cast<uint32_t>(std::upper_bound(bounds_.begin(), bounds_.end(), unit) -
                               bounds_.begin());
}

void Lookahead::Propagate(const std::vector<std::vector<uint32_t>>& supersets) {
  std::deque<uint32_t> pending(supersets.size());
  std::iota(pending.begin(), pending.end(), 0);
  std::vector<bool> is_pending(supersets.size(), true);
  for (; !pending.empty(); pending.pop_front()) {
    const uint32_t set = pending.front();
    is_pending[set] = false;
    for (const uint32_t superset : supersets[set]) {
      uint64_t added = 0;
      for (size_t word = 0; word < words_; ++word) {
        added |= bits_[set * words_ + word] & ~bits_[superset * words_ + word];
        bits_[superset * words_ + word] |= bits_[set * words_ + word];
      }
      if (added == 0 || is_pending[superset]) continue;
      is_pending[superset] = true;
      pending.push_back(superset);
    }
  }
}

}  // namespace confute::internal
