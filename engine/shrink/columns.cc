#include "engine/shrink/columns.h"

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "engine/choice/integers.h"
#include "engine/choice/size.h"
#include "engine/choice/strings.h"
#include "engine/shrink/sweeps.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxColumns = 8;

struct Cell {
  NodeId id;
  size_t item;
};
using Column = std::vector<Cell>;

// The columns with the most cells, in the order in which they first appear. Two values are in the
// same column if they have the same type, and the same path from the start of their items.
std::vector<Column> FindColumns(const Tree& tree, const Sequence& sequence) {
  std::vector<Column> columns;
  absl::flat_hash_map<uint64_t, size_t> by_path;
  std::vector<uint64_t> paths(tree.size() + 1);
  for (size_t item = 0; item < sequence.size(); ++item) {
    paths[sequence.bounds[item]] = 0;
    for (NodeId id = sequence.bounds[item]; id < sequence.bounds[item + 1]; ++id) {
      const Node& node = tree[id];
      if (const NodeId next = tree.After(id); next < tree.After(tree.Parent(id)))
        paths[next] = Combine(paths[id], 1);
      if (node.extent > 0) paths[id + 1] = Combine(paths[id], 2);
      if (!node.IsValue()) continue;
      const uint64_t key = Combine(Combine(paths[id], node.tag.type), uint64_t{node.IsSpan()});
      const auto [place, is_new] = by_path.try_emplace(key, columns.size());
      if (is_new) columns.emplace_back();
      columns[place->second].push_back({id, item});
    }
  }
  std::erase_if(columns, [](const Column& column) { return column.size() < kLongSequence / 2; });
  if (columns.size() > kMaxColumns) {
    absl::c_sort(columns, [](const Column& a, const Column& b) {
      return a.size() != b.size() ? a.size() > b.size() : a.front().id < b.front().id;
    });
    columns.resize(kMaxColumns);
    absl::c_sort(columns, [](const Column& a, const Column& b) { return a[0].id < b[0].id; });
  }
  return columns;
}

// A number's bits, or a string's text.
using CellValue = std::pair<uint64_t, std::string>;

CellValue ValueAt(const Tree& tree, NodeId id) {
  if (tree[id].kind == Kind::kString) return {0, std::string(tree.TextOf(id))};
  return {tree[id].value, ""};
}

void SetValue(Edit& edit, const Tree& tree, NodeId id, const CellValue& value) {
  tree[id].kind == Kind::kString ? edit.SetText(id, value.second) : edit.Set(id, value.first);
}

// Finds the value of a choice that has a given rank, where 0 is the simplest.
class RankedValues {
 public:
  explicit RankedValues(const Tree& tree) : tree_(tree) {}

  // Takes one digit of `rank`, in the base that is the number of values, and leaves the carry.
  CellValue Take(NodeId id, uint64_t& rank) {
    const Node& node = tree_[id];
    if (node.kind == Kind::kString) return {0, TakeText(node, rank)};
    if (node.kind == Kind::kFloat) return {TakeFloat(node, std::exchange(rank, 0)), ""};
    const uint64_t count = node.hi - node.lo + 1;
    const uint64_t digit = count == 0 ? rank : rank % count;
    rank = count == 0 ? 0 : rank / count;
    if (node.Has(kCharacters)) return {TakeCharacter(node, digit), ""};
    return {IntegerOfRank(node, digit).value_or(node.value), ""};
  }

  CellValue At(NodeId id, uint64_t rank) { return Take(id, rank); }

 private:
  static uint64_t TakeCharacter(const Node& node, uint64_t index) {
    for (uint64_t rank = 0; rank <= UINT8_MAX; ++rank) {
      const auto value = IntegerOfRank(node, rank);
      if (value && index-- == 0) return *value;
    }
    return node.value;
  }

  static uint64_t TakeFloat(const Node& node, uint64_t rank) {
    if (rank == 0) return FloatOrigin(node);
    const double origin = ToDouble(node, FloatOrigin(node));
    const bool has_both_signs =
        origin == 0 && AllowsFloat(node, ToBits(node, -1.0)) && FloatRank(-1) < FloatRank(2);
    const auto steps = static_cast<double>(has_both_signs ? (rank + 1) / 2 : rank);
    const bool is_down = origin < 0 || (has_both_signs && rank % 2 == 0);
    const uint64_t bits = ToBits(node, is_down ? origin - steps : origin + steps);
    return AllowsFloat(node, bits) ? bits : node.value;
  }

  std::string TakeText(const Node& node, uint64_t& rank) {
    const Alphabet alphabet = tree_.view().AlphabetOf(node);
    if (letters_.empty() || node.traits != traits_ ||
        std::memcmp(&alphabet, &alphabet_, sizeof(Alphabet)) != 0) {
      letters_ = RankedAlphabet(node, alphabet);
      alphabet_ = alphabet;
      traits_ = node.traits;
    }
    if (letters_.empty()) return "";
    size_t size = node.lo;
    for (; size < node.hi; ++size) {
      uint64_t count = 1;
      for (size_t i = 0; i < size && count <= rank && letters_.size() > 1; ++i)
        count *= letters_.size();
      if (rank < count) break;
      rank -= count;
    }
    std::string text(size, letters_.front());
    for (; size > 0 && rank > 0; rank /= letters_.size())
      text[--size] = letters_[rank % letters_.size()];
    return text;
  }

  const Tree& tree_;
  // The last ranked alphabet is cached, since the strings of a column mostly share one.
  Alphabet alphabet_;
  uint8_t traits_ = 0;
  std::string letters_;
};

// Erases each item whose value in the column has come before, as a set would have ignored it.
// Returns which items it erased.
std::vector<bool> EraseRepeats(Edit& edit, const Tree& tree, const Sequence& sequence,
                               const Column& column) {
  std::vector<bool> is_erased(sequence.size());
  absl::flat_hash_set<CellValue> seen;
  for (const auto [id, item] : column) {
    if (seen.insert(ValueAt(tree, id)).second || is_erased[item]) continue;
    is_erased[item] = true;
    edit.Erase(sequence.bounds[item], sequence.bounds[item + 1]);
  }
  return is_erased;
}

// Makes the items distinct in the simplest way: column `last` counts up and carries into those
// before it, and all others are simplest.
bool TryCounting(ShrinkState& state, const Sequence& sequence, const std::vector<Column>& columns,
                 size_t last, bool drops_repeats) {
  const Tree& tree = state.best();
  Edit edit(tree);
  const std::vector<bool> is_dropped = drops_repeats
                                           ? EraseRepeats(edit, tree, sequence, columns[last])
                                           : std::vector<bool>(sequence.size());
  std::vector<uint64_t> ranks(sequence.size());
  uint64_t next = 0;
  for (const auto [id, item] : columns[last]) ranks[item] = is_dropped[item] ? 0 : next++;
  for (size_t index = columns.size(); index-- > 0;) {
    RankedValues ranked(tree);
    for (const auto [id, item] : columns[index]) {
      SetValue(edit, tree, id, index > last ? ranked.At(id, 0) : ranked.Take(id, ranks[item]));
    }
  }
  return state.Try(edit);
}

class ColumnShrinker {
 public:
  ColumnShrinker(ShrinkState& state, absl::FunctionRef<Sequence()> find, size_t index)
      : state_(state), tree_(state.best()), find_(find), index_(index) {
    Refresh();
  }

  void Simplify() {
    Edit without_repeats(tree_);
    EraseRepeats(without_repeats, tree_, find_(), cells_);
    Try(without_repeats);
    SweepChunks(
        state_, [&] { return cells_.size(); },
        [&](size_t begin, size_t end) {
          const auto is_simplest = [&](const Cell& cell) { return IsSimplest(cell); };
          if (std::all_of(cells_.begin() + begin, cells_.begin() + end, is_simplest)) return false;
          if (!TrySimplest(begin, end)) TryRenumbering(begin, end);
          return true;
        });
    Sort();
  }

 private:
  bool IsSimplest(const Cell& cell) const { return RankOf(tree_[cell.id]) == Rank(); }

  void Refresh() {
    std::vector<Column> columns = FindColumns(tree_, find_());
    cells_ = index_ < columns.size() ? std::move(columns[index_]) : Column();
  }

  bool Try(const Edit& edit) {
    if (!state_.Try(edit)) return false;
    Refresh();
    return true;
  }

  bool TrySimplest(size_t begin, size_t end) {
    Edit edit(tree_);
    RankedValues ranked(tree_);
    for (size_t i = begin; i < end; ++i)
      SetValue(edit, tree_, cells_[i].id, ranked.At(cells_[i].id, 0));
    return Try(edit);
  }

  // Gives the range the simplest values that keep the column's pattern of equal and unequal ones.
  void TryRenumbering(size_t begin, size_t end) {
    if (end - begin == 1) return;
    absl::flat_hash_set<uint64_t> outside;
    const auto hash = [](const CellValue& value) { return HashBytes(value.second, value.first); };
    for (size_t i = 0; i < cells_.size(); ++i) {
      if (i < begin || i >= end) outside.insert(hash(ValueAt(tree_, cells_[i].id)));
    }
    Edit edit(tree_);
    RankedValues ranked(tree_);
    absl::flat_hash_map<CellValue, CellValue> renumbered;
    uint64_t next = 0;
    for (size_t i = begin; i < end; ++i) {
      const NodeId id = cells_[i].id;
      const CellValue old = ValueAt(tree_, id);
      if (outside.contains(hash(old))) continue;
      const auto [place, is_new] = renumbered.try_emplace(old);
      for (bool is_taken = is_new; is_taken; is_taken = outside.contains(hash(place->second))) {
        if (next > cells_.size()) return;  // The choice has too few values.
        place->second = ranked.At(id, next++);
      }
      SetValue(edit, tree_, id, place->second);
    }
    if (!renumbered.empty()) Try(edit);
  }

  // If the failure needs the values in their order, those of rank 0 may still move to the front.
  void Sort() {
    const auto is_simpler = [&](const Cell& a, const Cell& b) {
      const CaseView view = tree_.view();
      const auto order = CompareRanks({view.nodes.subspan(a.id, 1), view.text},
                                      {view.nodes.subspan(b.id, 1), view.text});
      return std::is_neq(order) ? std::is_lt(order) : a.id < b.id;
    };
    const auto is_simplest_first = [&](const Cell& a, const Cell& b) {
      return std::pair(!IsSimplest(a), a.id) < std::pair(!IsSimplest(b), b.id);
    };
    if (!TrySorting(is_simpler)) TrySorting(is_simplest_first);
  }

  bool TrySorting(absl::FunctionRef<bool(const Cell&, const Cell&)> is_before) {
    Column order = cells_;
    absl::c_sort(order, is_before);
    Edit edit(tree_);
    for (size_t i = 0; i < order.size(); ++i)
      SetValue(edit, tree_, cells_[i].id, ValueAt(tree_, order[i].id));
    return Try(edit);
  }

  ShrinkState& state_;
  const Tree& tree_;
  absl::FunctionRef<Sequence()> find_;
  size_t index_;
  Column cells_;
};

}  // namespace

bool TrySimplifyingAllItems(ShrinkState& state, const Sequence& sequence) {
  const Tree& tree = state.best();
  Edit refilled(tree);
  Edit same_shape(tree);
  RankedValues ranked(tree);
  NodeId refilled_end = 0;
  for (NodeId id = sequence.bounds.front(); id < sequence.bounds.back(); ++id) {
    const Node& node = tree[id];
    if (id >= refilled_end && node.kind != Kind::kElement) {
      refilled.Refill(id, Fill::kSimplest);
      refilled_end = tree.After(id);
    }
    if (node.kind == Kind::kString) {
      const char byte = node.text_size() > 0 ? SimplestByte(node, tree.view().AlphabetOf(node)) : 0;
      same_shape.SetText(id, std::string(node.text_size(), byte));
    } else if (node.IsValue() && node.extent == 0) {
      SetValue(same_shape, tree, id, ranked.At(id, 0));
    }
  }
  if (state.Try(refilled) || state.Try(same_shape)) return true;

  const std::vector<Column> columns = FindColumns(tree, sequence);
  for (size_t last = columns.size(); last-- > 0;) {
    if (TryCounting(state, sequence, columns, last, /*drops_repeats=*/false) ||
        TryCounting(state, sequence, columns, last, /*drops_repeats=*/true)) {
      return true;
    }
  }
  return false;
}

void SimplifyColumns(ShrinkState& state, absl::FunctionRef<Sequence()> find) {
  const size_t columns = FindColumns(state.best(), find()).size();
  for (size_t index = 0; index < columns && !state.IsOutOfTime(); ++index)
    ColumnShrinker(state, find, index).Simplify();
}

}  // namespace confute::internal
