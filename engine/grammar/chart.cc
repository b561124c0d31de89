#include "engine/grammar/chart.h"

#include <algorithm>
#include <utility>

#include "engine/support/limits.h"

namespace confute::internal {
namespace {

constexpr uint32_t kMaxCallsPerState = 6;
constexpr uint32_t kMaxNestedExceptions = 16;

}  // namespace

Chart::Chart(const Grammar& grammar, const Lookahead& lookahead)
    : grammar_(grammar),
      lookahead_(lookahead),
      items_by_state_(grammar.states.size()),
      calls_by_symbol_(grammar.symbols.size()) {}

void Chart::Start(SymbolId symbol, std::span<const uint32_t> units, bool prunes) {
  if (serial_ > UINT32_MAX / 2) {
    serial_ = 0;
    std::fill(items_by_state_.begin(), items_by_state_.end(), Latest());
    std::fill(calls_by_symbol_.begin(), calls_by_symbol_.end(), Latest());
  }
  symbol_ = symbol;
  units_ = units;
  prunes_ = prunes;
  has_pruned_ = false;
  work_ = 0;
  root_item_ = first_forced_item_ = kNone;
  items_.clear();
  calls_.clear();
  sets_.clear();
}

bool Chart::IsOutOfBudget() const {
  return work_ > kParseStepsForAnyText + kParseStepsPerUnit * units_.size() ||
         items_.size() + calls_.size() + sets_.size() > kMaxParseItems;
}

void Chart::KeepSets(size_t count) {
  if (count >= sets_.size()) return;
  items_.resize(sets_[count].first_item);
  calls_.resize(sets_[count].first_call);
  sets_.resize(count);
}

// Keeps the oldest calls, since a chain of new ones would all complete again at every position. An
// item can be replaced only while nothing has been built on it.
void Chart::Prune(Item item) {
  has_pruned_ = true;
  const State& state = grammar_.states[item.state];
  const Latest awaited = calls_by_symbol_[state.next];
  if (state.is_final || grammar_[state.next].kind == Symbol::Kind::kEnd ||
      (awaited.serial == serial_ && calls_[awaited.index].completed_in == serial_)) {
    return;
  }
  Item* newest = &item;
  for (uint32_t i = items_by_state_[item.state].index; i != kNone;
       i = earlier_with_same_state_[i - sets_.back().first_item]) {
    if (items_[i].call > newest->call) newest = &items_[i];
  }
  item.next_waiter = newest->next_waiter;
  *newest = item;
}

inline void Chart::Add(StateId state, uint32_t call, uint32_t previous, uint32_t child) {
  ++work_;
  if (!lookahead_.Allows(state, next_unit_) || calls_[call].is_useless) return;
  const Set& set = sets_.back();
  uint32_t earlier = kNone;
  if (grammar_.states[state].next == kNoSymbol) {
    // Such an item only completes its call, which notices a repeat.
    if (calls_[call].completed_in == serial_) return;
  } else {
    Latest& latest = items_by_state_[state];
    if (latest.serial == serial_) earlier = latest.index;
    uint32_t count = 0;
    for (uint32_t i = earlier; i != kNone;
         i = earlier_with_same_state_[i - set.first_item], ++count) {
      ++work_;
      if (items_[i].call == call) return;
    }
    if (prunes_ && count >= kMaxCallsPerState)
      return Prune({state, call, set.position, previous, child});
    latest = {serial_, static_cast<uint32_t>(items_.size())};
  }
  earlier_with_same_state_.push_back(earlier);
  items_.push_back({state, call, set.position, previous, child});
}

void Chart::Predict(SymbolId symbol, uint32_t waiter) {
  Latest& latest = calls_by_symbol_[symbol];
  if (latest.serial != serial_) {
    latest = {serial_, static_cast<uint32_t>(calls_.size())};
    calls_.push_back({symbol, sets_.back().position, waiter});
    for (const Production& production : grammar_[symbol].productions)
      Add(production.start, latest.index, kNone, kNone);
  }
  if (waiter == kNone) return;
  Call& call = calls_[latest.index];
  items_[waiter].next_waiter = std::exchange(call.last_waiter, waiter);
  if (call.completed_in == serial_)
    Add(grammar_.states[items_[waiter].state].after, items_[waiter].call, waiter,
        call.completed_item);
}

void Chart::Complete(uint32_t item) {
  Call& call = calls_[items_[item].call];
  if (call.completed_in == serial_) return;
  if (IsExcluded(call)) {
    if (grammar_[call.symbol].stays_excluded)
      calls_[items_[items_[item].child].call].is_useless = true;
    return;
  }
  call.completed_in = serial_;
  call.completed_item = item;
  for (uint32_t waiter = call.last_waiter; waiter != kNone; waiter = items_[waiter].next_waiter)
    Add(grammar_.states[items_[waiter].state].after, items_[waiter].call, waiter, item);
}

bool Chart::IsExcluded(const Call& call) {
  const SymbolId excluded = grammar_[call.symbol].excluded;
  if (excluded == kNoSymbol || nesting_ == kMaxNestedExceptions) return false;
  if (inner_ == nullptr) {
    inner_ = std::make_unique<Chart>(grammar_, lookahead_);
    inner_->nesting_ = nesting_ + 1;
  }
  const std::span text = units_.subspan(call.position, sets_.back().position - call.position);
  inner_->Start(excluded, text, /*prunes=*/false);
  const bool matches = inner_->AdvanceFrom(0) > text.size();
  work_ += inner_->work_;
  return matches;
}

inline bool Chart::Scans(const Item& item, uint32_t unit) const {
  const SymbolId next = grammar_.states[item.state].next;
  return next != kNoSymbol && grammar_[next].IsTerminal() && lookahead_.Starts(next, unit);
}

bool Chart::Advance(uint32_t index) {
  const bool is_at_end = index == units_.size();
  const auto first_item = static_cast<uint32_t>(items_.size());
  const Set last = sets_.empty() ? Set() : sets_.back();
  sets_.push_back({first_item, static_cast<uint32_t>(calls_.size()),
                   sets_.empty() ? 0 : last.index + 1, index});
  ++serial_;
  next_unit_ = is_at_end ? lookahead_.class_of_end() : units_[index];
  earlier_with_same_state_.clear();
  if (sets_.size() == 1) Predict(symbol_, kNone);
  for (uint32_t i = last.first_item; i < first_item; ++i) {
    if (Scans(items_[i], units_[last.index]))
      Add(grammar_.states[items_[i].state].after, items_[i].call, i, kNone);
  }

  bool can_scan = false;
  for (uint32_t i = first_item; i < items_.size(); ++i) {
    if (IsOutOfBudget()) return false;
    const State& state = grammar_.states[items_[i].state];
    if (state.is_final) Complete(i);
    if (state.next == kNoSymbol) continue;
    const Symbol& next = grammar_[state.next];
    if (!next.IsTerminal()) {
      Predict(state.next, i);
    } else if (next.kind != Symbol::Kind::kEnd) {
      can_scan |= lookahead_.Starts(state.next, next_unit_);
    } else if (is_at_end) {
      Add(state.after, items_[i].call, i, kNone);
    }
  }
  if (!is_at_end || calls_.front().completed_in != serial_) return can_scan;
  root_item_ = calls_.front().completed_item;
  return true;
}

uint32_t Chart::AdvanceFrom(uint32_t index, uint32_t limit) {
  while (index <= units_.size() && index < limit && Advance(index)) ++index;
  return index;
}

void Chart::ForceEnd() {
  KeepSets(sets_.size() - 1);
  const auto add = [&](Item item) {
    items_.push_back(item);
    return root_item_ = static_cast<uint32_t>(items_.size() - 1);
  };
  first_forced_item_ = static_cast<uint32_t>(items_.size());
  if (sets_.empty()) {
    calls_.push_back({symbol_, 0, kNone});
    add({0, 0, 0});
    return;
  }
  const Set last = sets_.back();
  uint32_t scanner = last.first_item;
  while (!Scans(items_[scanner], units_[last.index])) ++scanner;
  uint32_t item = add({0, items_[scanner].call, last.index + 1, scanner});
  for (uint32_t caller = 0; (caller = calls_[items_[item].call].caller) != kNone;)
    item = add({0, items_[caller].call, last.index + 1, caller, item});
}

// Items point backwards, so the parts are found in reverse order.
std::vector<TreePart> Chart::BuildParts(std::span<const uint32_t> offsets) const {
  struct Open {
    uint32_t completed;
    uint32_t cursor;
    size_t first_part;
  };
  std::vector<TreePart> parts;
  std::vector<Open> open;
  const auto enter = [&](uint32_t item) {
    open.push_back({item, item, parts.size()});
    const uint32_t end = offsets[items_[item].position];
    if (item >= first_forced_item_) parts.push_back({kNoSymbol, end, end, 0});
  };
  for (enter(root_item_); !open.empty();) {
    const auto [completed, cursor, first_part] = open.back();
    const Item& item = items_[cursor];
    const Call& call = calls_[item.call];
    // Empty parts share their items, so there could be exponentially many.
    if (item.previous == kNone ||
        (item.position == call.position && parts.size() > 4 * items_.size())) {
      parts.push_back({call.symbol, offsets[call.position], offsets[items_[completed].position],
                       static_cast<uint32_t>(parts.size() - first_part)});
      open.pop_back();
      continue;
    }
    open.back().cursor = item.previous;
    if (item.child != kNone) {
      enter(item.child);
      continue;
    }
    const Item& before = items_[item.previous];
    const SymbolId terminal = grammar_.states[before.state].next;
    const uint32_t start = item.position - (grammar_[terminal].kind == Symbol::Kind::kEnd ? 0 : 1);
    if (grammar_[terminal].kind != Symbol::Kind::kCharacter)
      parts.push_back({terminal, offsets[start], offsets[item.position], 0});
    if (before.position < start)
      parts.push_back({kNoSymbol, offsets[before.position], offsets[start], 0});
  }
  std::reverse(parts.begin(), parts.end());
  return parts;
}

}  // namespace confute::internal
