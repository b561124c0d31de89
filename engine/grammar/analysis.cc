// Finds the shortest derivation of each symbol, refuses rules that have none, and numbers the
// states.

#include <algorithm>
#include <queue>
#include <tuple>

#include "engine/grammar/grammar.h"
#include "engine/support/error.h"
#include "engine/support/format.h"
#include "engine/support/limits.h"
#include "engine/support/utf8.h"

namespace confute::internal {
namespace {

// Nothing can follow the end of the input, so a production that has it is the last resort.
constexpr uint64_t kBytesOfEnd = 4096;
constexpr uint64_t kSaturated = uint64_t{1} << 40;

// The order in which text shrinks.
char32_t SimplestMemberOf(const RangeSet& set) {
  for (const RangeSet& simple : {RangeSet('0', '9'), {'a', 'z'}, {'A', 'Z'}, {' ', '~'}}) {
    if (const RangeSet both = set.Within(simple); !both.empty()) return both.ranges().front().first;
  }
  return set.ranges().front().first;
}

// A description in prose, or a token that no rule of the lexer gives.
bool IsUnavailable(const Symbol& symbol) {
  return symbol.kind == Symbol::Kind::kCharacter
             ? symbol.members.empty()
             : symbol.kind != Symbol::Kind::kEnd && symbol.productions.empty();
}

// Knuth's extension of Dijkstra's algorithm. A symbol's shortest production holds only symbols that
// were settled before it, so following those always ends.
class ShortestDerivations {
 public:
  ShortestDerivations(Grammar& grammar, bool pretends_all_is_available)
      : symbols_(grammar.symbols), uses_(symbols_.size()) {
    for (SymbolId id = 0; id < symbols_.size(); ++id) {
      Symbol& symbol = symbols_[id];
      symbol.shortest = {};
      if (IsUnavailable(symbol)) {
        if (pretends_all_is_available) queue_.push({0, 1, id, 0, 0});
      } else if (symbol.kind == Symbol::Kind::kCharacter) {
        if (!symbol.is_letter_of_a_word)
          symbol.simplest_character = SimplestMemberOf(symbol.members);
        queue_.push({grammar.is_of_bytes ? 1 : Utf8Size(symbol.simplest_character), 1, id, 0, 0});
      } else if (symbol.kind == Symbol::Kind::kEnd || symbol.min == 0) {
        queue_.push({symbol.min * kBytesOfEnd, 1, id, 0, 0});
      }
      for (uint32_t i = 0; i < symbol.productions.size(); ++i) Watch(id, i);
    }
  }

  void Run() {
    while (!queue_.empty()) {
      const auto [bytes, steps, id, production, height] = queue_.top();
      queue_.pop();
      if (symbols_[id].shortest.exists()) continue;
      symbols_[id].shortest = {bytes, steps, height};
      symbols_[id].shortest_production = production;
      for (const size_t use : uses_[id]) {
        if (--waiting_[use].unsettled == 0) Offer(waiting_[use]);
      }
    }
  }

 private:
  struct Waiting {
    SymbolId owner;
    uint32_t production;
    size_t unsettled;
  };
  // Bytes, steps, the symbol, its production, and the height.
  using Candidate = std::tuple<uint64_t, uint64_t, SymbolId, uint32_t, uint32_t>;

  void Watch(SymbolId owner, uint32_t index) {
    Production& production = symbols_[owner].productions[index];
    production.shortest = {};
    for (const SymbolId part : production.symbols) uses_[part].push_back(waiting_.size());
    waiting_.push_back({owner, index, production.symbols.size()});
    if (production.symbols.empty()) Offer(waiting_.back());
  }

  void Offer(const Waiting& ready) {
    Production& production = symbols_[ready.owner].productions[ready.production];
    DerivationSize& size = production.shortest = {0, 0, 0};
    for (const SymbolId part : production.symbols) {
      const DerivationSize& more = symbols_[part].shortest;
      size = {std::min(size.bytes + more.bytes, kSaturated),
              std::min(size.steps + more.steps, kSaturated), std::max(size.height, more.height)};
    }
    const uint64_t times = symbols_[ready.owner].min;
    queue_.push({std::min(times * size.bytes, kSaturated),
                 std::min(1 + times * size.steps, kSaturated), ready.owner, ready.production,
                 size.height + 1});
  }

  std::vector<Symbol>& symbols_;
  std::vector<std::vector<size_t>> uses_;
  std::vector<Waiting> waiting_;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue_;
};

// Follows symbols that have no derivation to the reason: one that is unavailable, or a rule that
// needs itself.
const Symbol& FindObstacle(const Grammar& grammar, SymbolId id) {
  std::vector<bool> is_visited(grammar.symbols.size());
  while (!IsUnavailable(grammar[id]) && !(is_visited[id] && !grammar[id].name.empty())) {
    is_visited[id] = true;
    const std::vector<SymbolId>& parts = grammar[id].productions.front().symbols;
    id = *std::find_if(parts.begin(), parts.end(),
                       [&](SymbolId part) { return !grammar[part].shortest.exists(); });
  }
  return grammar[id];
}

std::string DescribeUnavailable(const Symbol& symbol) {
  if (symbol.kind == Symbol::Kind::kCharacter)
    return Format("{}: a set has no character that text can hold", symbol.place);
  if (symbol.name.starts_with('<'))
    return Format("{}: {} is only a description", symbol.place, symbol.name);
  return Format("{}: the lexer never gives the parser {}", symbol.place,
                symbol.name.empty() ? "such a token" : symbol.name);
}

void FindShortestDerivations(Grammar& grammar) {
  ShortestDerivations(grammar, /*pretends_all_is_available=*/true).Run();
  for (SymbolId id = 0; id < grammar.symbols.size(); ++id) {
    const Symbol& symbol = grammar[id];
    if (!symbol.shortest.exists()) {
      const Symbol& endless = FindObstacle(grammar, id);
      throw Error(
          Format("{}: the rule {} cannot end: each of its alternatives leads back to it, "
                 "or to another such rule",
                 endless.place, endless.name));
    }
  }
  ShortestDerivations(grammar, /*pretends_all_is_available=*/false).Run();
  if (!grammar[grammar.start].shortest.exists()) {
    throw Error(Format("{}, and {} cannot do without it",
                       DescribeUnavailable(FindObstacle(grammar, grammar.start)),
                       grammar[grammar.start].name));
  }
  for (const Symbol& symbol : grammar.symbols) {
    if (!symbol.shortest.exists()) continue;
    if (symbol.shortest.steps > kMaxShortestSteps)
      throw Error(Format("{}: the shortest text of this rule takes over {} steps", symbol.place,
                         kMaxShortestSteps));
    if (symbol.shortest.height > kMaxShortestHeight)
      throw Error(Format("{}: the shortest text of this rule is nested over {} deep", symbol.place,
                         kMaxShortestHeight));
  }
}

void WarnOfUnavailableSymbols(Grammar& grammar) {
  std::vector<bool> is_reached(grammar.symbols.size());
  std::vector<SymbolId> unavailable;
  for (std::vector<SymbolId> pending = {grammar.start}; !pending.empty();) {
    const SymbolId id = pending.back();
    pending.pop_back();
    if (is_reached[id] || grammar[id].max == 0) continue;
    is_reached[id] = true;
    if (IsUnavailable(grammar[id]) && grammar[id].kind != Symbol::Kind::kCharacter)
      unavailable.push_back(id);
    for (const Production& production : grammar[id].productions)
      pending.insert(pending.end(), production.symbols.begin(), production.symbols.end());
  }
  if (unavailable.empty()) return;
  grammar.warnings.push_back(Format(
      "{}, so what needs it is left out{}",
      DescribeUnavailable(grammar[*std::min_element(unavailable.begin(), unavailable.end())]),
      unavailable.size() == 1 ? ""
                              : Format("; the same goes for {} more", unavailable.size() - 1)));
}

// Goes from the lowest symbols up, so that a symbol's only production is judged before it.
void FindFixedSymbols(Grammar& grammar) {
  std::vector<Symbol*> ordered;
  for (Symbol& symbol : grammar.symbols) {
    if (symbol.shortest.exists()) ordered.push_back(&symbol);
  }
  std::sort(ordered.begin(), ordered.end(), [](const Symbol* a, const Symbol* b) {
    return a->shortest.height < b->shortest.height;
  });
  for (Symbol* symbol : ordered) {
    if (symbol->kind == Symbol::Kind::kCharacter) {
      const auto ranges = symbol->members.ranges();
      symbol->is_fixed = symbol->is_letter_of_a_word || ranges.front().first == ranges.back().last;
    } else if (symbol->productions.size() == 1 && symbol->min == symbol->max) {
      const std::vector<SymbolId>& parts = symbol->productions.front().symbols;
      symbol->is_fixed = std::all_of(parts.begin(), parts.end(),
                                     [&](SymbolId part) { return grammar[part].is_fixed; });
    } else {
      symbol->is_fixed = symbol->kind == Symbol::Kind::kEnd;
    }
  }
}

// The usual way to say "anything up to a delimiter" is X* - (X* 'delimiter' X*).
void FindLastingExceptions(Grammar& grammar) {
  const auto first_of = [&](SymbolId id) {
    return grammar[id].productions.front().symbols.front();
  };
  const auto is_any_number = [&](SymbolId id) {
    return grammar[id].min == 0 && grammar[id].max == kAnyCount;
  };
  const auto holds_one = [&](SymbolId id) {
    return grammar[id].productions.size() == 1 &&
           grammar[id].productions.front().symbols.size() == 1;
  };
  for (Symbol& symbol : grammar.symbols) {
    if (symbol.excluded == kNoSymbol || grammar[symbol.excluded].productions.size() != 1) continue;
    const SymbolId kept = symbol.productions.front().symbols.front();
    const std::vector<SymbolId>& excluded = grammar[symbol.excluded].productions.front().symbols;
    if (grammar[symbol.excluded].kind != Symbol::Kind::kChoice || excluded.empty() ||
        !is_any_number(kept) || !is_any_number(excluded.back()))
      continue;
    const SymbolId a = first_of(kept);
    const SymbolId b = first_of(excluded.back());
    symbol.stays_excluded =
        a == b || (holds_one(a) && holds_one(b) && !grammar[first_of(a)].members.empty() &&
                   grammar[first_of(a)].members == grammar[first_of(b)].members);
  }
}

void AddStates(Grammar& grammar) {
  std::vector<State>& states = grammar.states;
  const auto next_id = [&] { return static_cast<StateId>(states.size()); };
  for (Symbol& symbol : grammar.symbols) {
    if (symbol.IsTerminal()) continue;
    for (Production& production : symbol.productions) {
      production.start = next_id();
      if (symbol.kind != Symbol::Kind::kRepeat) {
        for (const SymbolId part : production.symbols) states.push_back({part, next_id() + 1});
        states.push_back({.is_final = true});
        continue;
      }
      const bool loops = symbol.max == kAnyCount;
      const SymbolId item = production.symbols.front();
      for (uint32_t count = 0; count < (loops ? symbol.min : symbol.max); ++count)
        states.push_back({item, next_id() + 1, count >= symbol.min, symbol.is_lazy});
      states.push_back({loops ? item : kNoSymbol, next_id(), true, symbol.is_lazy});
    }
    if (states.size() > kMaxGrammarStates)
      throw Error(Format("{}: with its counts written out, the grammar has over {} parts",
                         symbol.place, kMaxGrammarStates));
  }
}

// A lexer follows calls before it reads a character, so it would never get past such a rule.
void RefuseLeftRecursion(const Grammar& grammar, SymbolId id, uint32_t depth,
                         std::vector<uint8_t>& visits) {
  enum : uint8_t { kUnseen, kOpen, kDone };
  if (visits[id] == kDone) return;
  if (visits[id] == kOpen || depth > kMaxShortestHeight) {
    throw Error(Format("{}: a token's rule cannot start with itself, or be nested over {} deep",
                       grammar[id].place, kMaxShortestHeight));
  }
  visits[id] = kOpen;
  for (const Production& production : grammar[id].productions) {
    for (const SymbolId part : production.symbols) {
      RefuseLeftRecursion(grammar, part, depth + 1, visits);
      if (grammar[part].shortest.bytes != 0) break;
    }
  }
  visits[id] = kDone;
}

}  // namespace

void AnalyzeGrammar(Grammar& grammar) {
  FindShortestDerivations(grammar);
  WarnOfUnavailableSymbols(grammar);
  FindFixedSymbols(grammar);
  if (const Symbol& start = grammar[grammar.start]; start.is_fixed) {
    grammar.warnings.push_back(
        Format("{}: the start rule {} has only one text; name another rule to start from",
               start.place, start.name));
  }
  FindLastingExceptions(grammar);
  AddStates(grammar);
  std::vector<uint8_t> visits(grammar.symbols.size());
  for (SymbolId id = 0; id < grammar.symbols.size(); ++id) {
    if (grammar[id].is_of_lexer) RefuseLeftRecursion(grammar, id, 0, visits);
  }
}

}  // namespace confute::internal
