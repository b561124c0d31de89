// The chart of an Earley parser, which takes any grammar: left recursion, empty rules and
// ambiguity.
//
// It has one set of items for each position in the input. An item belongs to a call, which is a
// symbol at the position where it began, and which lists the items that wait for it to complete.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/grammar/lookahead.h"
#include "engine/grammar/parse_tree.h"

namespace confute::internal {

class Chart {
 public:
  Chart(const Grammar& grammar, const Lookahead& lookahead);

  // `units` are classes of the lookahead, and must outlive their use here. With `prunes`, few
  // calls are kept for each state. That takes linear time, but may miss a parse.
  void Start(SymbolId symbol, std::span<const uint32_t> units, bool prunes);

  // Adds the next set, for the unit at this index, and returns whether the parse can go on. The
  // index may pass over some units, which become literal text.
  bool Advance(uint32_t index);
  // Advances through all the units from `index` on, up to the first that does not fit. Returns its
  // index, which is one past the end if the input was accepted.
  uint32_t AdvanceFrom(uint32_t index, uint32_t limit = UINT32_MAX);
  size_t set_count() const { return sets_.size(); }
  void KeepSets(size_t count);

  // Acts as if all that is still open had ended with the last unit that fitted.
  void ForceEnd();
  // Needs an input that was accepted, or ForceEnd. `offsets` has the first byte of each unit, and
  // the end of the last.
  std::vector<TreePart> BuildParts(std::span<const uint32_t> offsets) const;

  bool has_pruned() const { return has_pruned_; }
  // Once this is true, nothing more fits.
  bool IsOutOfBudget() const;

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Item {
    StateId state;
    uint32_t call;
    uint32_t position;
    uint32_t previous = kNone;  // The item before its last step.
    uint32_t child = kNone;  // The completed item that it stepped over, unless that was a terminal.
    uint32_t next_waiter = kNone;
  };
  struct Call {
    SymbolId symbol;
    uint32_t position;
    uint32_t caller;  // The first item that waited for it.
    uint32_t last_waiter = kNone;
    uint32_t completed_in = 0;  // The serial number of a set.
    uint32_t completed_item = kNone;
    bool is_useless = false;  // Its caller can never complete.
  };
  struct Set {
    uint32_t first_item;
    uint32_t first_call;
    uint32_t position;
    uint32_t index;  // Of the unit that it looks at.
  };
  // An index that is valid only within the set of that serial number.
  struct Latest {
    uint32_t serial = 0;
    uint32_t index = kNone;
  };

  void Add(StateId state, uint32_t call, uint32_t previous, uint32_t child);
  void Prune(Item item);
  void Predict(SymbolId symbol, uint32_t waiter);
  void Complete(uint32_t item);
  bool IsExcluded(const Call& call);
  bool Scans(const Item& item, uint32_t unit) const;

  const Grammar& grammar_;
  const Lookahead& lookahead_;
  SymbolId symbol_ = kNoSymbol;
  std::span<const uint32_t> units_;
  std::vector<Item> items_;
  std::vector<Call> calls_;
  std::vector<Set> sets_;

  // Of the set that is being built.
  uint32_t serial_ = 0;
  uint32_t next_unit_ = 0;
  std::vector<Latest> items_by_state_;
  std::vector<Latest> calls_by_symbol_;
  std::vector<uint32_t> earlier_with_same_state_;

  uint32_t root_item_ = kNone;
  uint32_t first_forced_item_ = kNone;
  bool prunes_ = false;
  bool has_pruned_ = false;
  uint64_t work_ = 0;
  uint32_t nesting_ = 0;
  std::unique_ptr<Chart> inner_;  // For what an exception excludes.
};

}  // namespace confute::internal
