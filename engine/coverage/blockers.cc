#include "engine/coverage/blockers.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "absl/algorithm/container.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxBlockers = 30;
constexpr size_t kMaxFunctionsNamed = 3;
constexpr size_t kMaxCallsBeforeBranch = 8;
// A condition may go on for some lines after the one that its branch has.
constexpr int kMaxLinesOfCondition = 3;

class BlockerFinder {
  using Block = MachineCode::Block;

 public:
  BlockerFinder(const ProgramMap& map, const LineCoverage& coverage)
      : map_(map),
        blocks_(map.code.blocks),
        coverage_(coverage),
        contents_(map.code.functions.size()),
        block_marks_(blocks_.size()),
        line_marks_(map.lines.size()),
        function_marks_(contents_.size()) {
    for (const Block& block : blocks_) {
      if (IsNeverEntered(block.function)) AddContentOf(block, contents_[block.function]);
    }
    for (Content& content : contents_) {
      for (std::vector<uint32_t>* ids : {&content.lines, &content.referenced}) {
        absl::c_sort(*ids);
        ids->erase(std::unique(ids->begin(), ids->end()), ids->end());
      }
    }
  }

  // The copies of an inlined branch, and the parts of one condition, are one blocker.
  std::vector<Blocker> Run() {
    std::map<LineId, std::vector<BlockId>> branches;
    for (BlockId id = 0; id < blocks_.size(); ++id) {
      const auto is_unreached = [&](BlockId next) { return !coverage_.is_entered[next]; };
      if (blocks_[id].successors.size() < 2 || !coverage_.is_completed[id] ||
          absl::c_none_of(blocks_[id].successors, is_unreached))
        continue;
      if (const ProgramMap::Row* const row = map_.RowAt(blocks_[id].last))
        branches[row->lines.front()].push_back(id);
    }
    std::vector<std::pair<size_t, LineId>> ranked;
    for (const auto& [line, ids] : branches) {
      if (const size_t count = Explore(ids).lines.size(); count > 0)
        ranked.emplace_back(count, line);
    }
    absl::c_stable_sort(ranked, [](const auto& a, const auto& b) { return a.first > b.first; });
    ranked.resize(std::min(ranked.size(), kMaxBlockers));
    std::vector<Blocker> blockers;
    blockers.reserve(ranked.size());
    for (const auto& [count, line] : ranked) blockers.push_back(Describe(line, branches[line]));
    return blockers;
  }

 private:
  struct Content {
    std::vector<LineId> lines;  // Only those that no run reached.
    std::vector<FunctionId> referenced;
  };

  bool IsNeverEntered(FunctionId id) const {
    return !map_.code.functions[id].has_run && !coverage_.is_entered[map_.code.functions[id].first];
  }

  void AddContentOf(const Block& block, Content& content) const {
    for (const ProgramMap::Row& row : map_.RowsOf(block)) {
      absl::c_copy_if(row.lines, std::back_inserter(content.lines), [&](LineId line) {
        return coverage_.lines[line] == LineCoverage::State::kUnreached;
      });
    }
    absl::c_copy_if(block.referenced, std::back_inserter(content.referenced),
                    [&](FunctionId id) { return IsNeverEntered(id); });
  }

  // The optimizer copies code into several paths. What lies behind a copy of a branch is no gain
  // of the path's: it belongs to the copy that was reached.
  bool EndsInReachedCode(const Block& block, LineId own_line) const {
    const ProgramMap::Row* const row = map_.RowAt(block.last);
    return block.successors.size() > 1 && row != nullptr &&
           absl::c_all_of(row->lines, [&](LineId line) {
             return line != own_line && coverage_.lines[line] == LineCoverage::State::kReached;
           });
  }

  // What can be reached from these branches through code that no run has reached, each thing once.
  Content Explore(const std::vector<BlockId>& branches) {
    ++mark_;
    const auto is_first_visit = [&](uint32_t& mark) { return std::exchange(mark, mark_) != mark_; };
    const LineId own_line = map_.RowAt(blocks_[branches.front()].last)->lines.front();
    Content direct;
    for (std::vector<BlockId> pending = branches; !pending.empty();) {
      const BlockId id = pending.back();
      pending.pop_back();
      for (const BlockId next : blocks_[id].successors) {
        if (coverage_.is_entered[next] || !is_first_visit(block_marks_[next])) continue;
        AddContentOf(blocks_[next], direct);
        if (!EndsInReachedCode(blocks_[next], own_line)) pending.push_back(next);
      }
    }
    Content all;
    const auto add = [&](const Content& content) {
      absl::c_copy_if(content.lines, std::back_inserter(all.lines),
                      [&](LineId id) { return is_first_visit(line_marks_[id]); });
      absl::c_copy_if(content.referenced, std::back_inserter(all.referenced),
                      [&](FunctionId id) { return is_first_visit(function_marks_[id]); });
    };
    add(direct);
    // NOLINTNEXTLINE(modernize-loop-convert): it grows.
    for (size_t i = 0; i < all.referenced.size(); ++i) add(contents_[all.referenced[i]]);
    return all;
  }

  Blocker Describe(LineId line, const std::vector<BlockId>& branches) {
    const BlockId main = *absl::c_max_element(branches, [&](BlockId a, BlockId b) {
      return Explore({a}).lines.size() < Explore({b}).lines.size();
    });
    Blocker blocker;
    blocker.place.function = map_.functions[map_.RowAt(blocks_[main].last)->functions.front()].name;
    blocker.place.file = map_.files[map_.lines[line].file];
    blocker.place.line = map_.lines[line].number;
    blocker.return_addresses = CallsBefore(main);

    const Content behind = Explore(branches);
    blocker.lines_behind = behind.lines.size();
    std::map<uint32_t, size_t> sizes;
    for (const LineId id : behind.lines) {
      if (const uint32_t function = map_.lines[id].function;
          coverage_.functions[function] == LineCoverage::State::kUnreached)
        ++sizes[function];
    }
    while (!sizes.empty() && blocker.functions_behind.size() < kMaxFunctionsNamed) {
      const auto largest = absl::c_max_element(
          sizes, [](const auto& a, const auto& b) { return a.second < b.second; });
      blocker.functions_behind.push_back(map_.functions[largest->first].name);
      sizes.erase(largest);
    }
    return blocker;
  }

  // Goes back over a sanitizer's checks and a switch's tree of branches, but not over another
  // condition, whose operands would be mistaken for this one's.
  std::vector<uintptr_t> CallsBefore(BlockId id) const {
    const ProgramMap::Row& branch = *map_.RowAt(blocks_[id].last);
    const ProgramMap::Line& line = map_.lines[branch.lines.front()];
    const auto is_of_branch = [&](uintptr_t address, bool is_exact) {
      const ProgramMap::Row* const row = map_.RowAt(address);
      if (row == nullptr) return false;
      const ProgramMap::Line& other = map_.lines[row->lines.front()];
      const int distance = other.number - line.number;
      return other.file == line.file &&
             (is_exact ? distance == 0 && row->column == branch.column
                       : distance >= 0 && distance <= kMaxLinesOfCondition);
    };
    std::vector<uintptr_t> calls;
    for (const BlockId first = map_.code.functions[blocks_[id].function].first;
         calls.size() < kMaxCallsBeforeBranch; --id) {
      const std::vector<uintptr_t>& own = blocks_[id].return_addresses;
      std::copy_if(own.rbegin(), own.rend(), std::back_inserter(calls),
                   [&](uintptr_t address) { return is_of_branch(address - 1, false); });
      if (id == first || blocks_[id].has_counter || !blocks_[id - 1].falls_through) break;
      const bool is_a_condition = absl::c_any_of(
          blocks_[id - 1].successors, [&](BlockId next) { return blocks_[next].has_counter; });
      if (is_a_condition && !is_of_branch(blocks_[id - 1].last, true)) break;
    }
    return calls;
  }

  const ProgramMap& map_;
  const std::vector<Block>& blocks_;
  const LineCoverage& coverage_;
  std::vector<Content> contents_;  // Of each function that was never entered.
  uint32_t mark_ = 0;
  std::vector<uint32_t> block_marks_;
  std::vector<uint32_t> line_marks_;
  std::vector<uint32_t> function_marks_;
};

}  // namespace

std::vector<Blocker> FindBlockers(const ProgramMap& map, const LineCoverage& coverage) {
  return BlockerFinder(map, coverage).Run();
}

}  // namespace confute::internal
