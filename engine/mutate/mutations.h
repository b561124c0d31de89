// The mutations that work on any case. To add one, write it in the file of its family and list it
// in kMutations.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "engine/mutate/hint.h"
#include "engine/mutate/mutation.h"

namespace confute::internal {

// number_mutations.cc
bool RedrawNumber(Mutant& mutant);
bool SetEdgeValue(Mutant& mutant);
bool StepNumber(Mutant& mutant);
bool SetConstant(Mutant& mutant);
bool MutateNumberBytes(Mutant& mutant);
bool CopyValue(Mutant& mutant);

// string_mutations.cc
bool MutateStringBytes(Mutant& mutant);
bool RedrawString(Mutant& mutant);
bool ResizeString(Mutant& mutant, NodeId id, size_t size);
bool SpliceString(Mutant& mutant, NodeId id, size_t at, size_t erased, std::string_view word,
                  size_t padding = 0);

// list_mutations.cc
bool InsertElement(Mutant& mutant);
bool DuplicateElements(Mutant& mutant);
bool DeleteElements(Mutant& mutant);
bool SwapElements(Mutant& mutant);
bool SortElements(Mutant& mutant);
bool ResizeList(Mutant& mutant, NodeId id, size_t size);
bool SpliceElements(Mutant& mutant, NodeId id, Part donor);

// tree_mutations.cc
bool SwitchAlternative(Mutant& mutant);
bool CopySubtree(Mutant& mutant);
bool CrossWith(Mutant& mutant, CaseView other);
bool Lengthen(Mutant& mutant);
bool ApplyHint(Mutant& mutant, const Hint& hint, std::string_view word);

template <Kind... kKinds>
bool HasKind(CaseView view) {
  return std::any_of(view.nodes.begin(), view.nodes.end(),
                     [](const Node& node) { return ((node.kind == kKinds) || ...); });
}
inline constexpr auto kHasNumber = HasKind<Kind::kInteger, Kind::kFloat>;
inline bool IsResizableList(const Node& node) {
  return node.kind == Kind::kList && node.lo != node.hi;
}

inline constexpr Mutation kMutations[] = {
    {"redraw_number", RedrawNumber, kHasNumber, 6},
    {"edge_value", SetEdgeValue, kHasNumber, 2},
    {"step_number", StepNumber, kHasNumber, 4},
    {"constant", SetConstant, kHasNumber, 2},
    {"number_bytes", MutateNumberBytes, kHasNumber, 1},
    {"copy_value", CopyValue, HasKind<Kind::kInteger, Kind::kFloat, Kind::kString>, 3},
    {"string_bytes", MutateStringBytes, HasKind<Kind::kString>, 12},
    {"redraw_string", RedrawString, HasKind<Kind::kString>, 2},
    {"insert_element", InsertElement, HasNode<IsResizableList>, 6},
    {"duplicate_elements", DuplicateElements, HasNode<IsResizableList>, 3},
    {"delete_elements", DeleteElements, HasNode<IsResizableList>, 4},
    {"swap_elements", SwapElements, HasKind<Kind::kList>, 1},
    {"sort_elements", SortElements, HasKind<Kind::kList>, 1},
    {"switch_alternative", SwitchAlternative, HasKind<Kind::kAlternative>, 5},
    {"copy_subtree", CopySubtree, HasKind<Kind::kGroup, Kind::kAlternative>, 2},
};

// Calls libFuzzer's own mutator, which uses its dictionaries and its table of recent comparisons.
// Returns the new size, or zero under an engine that has no such mutator.
size_t MutateBytes(std::span<char> buffer, size_t size);

}  // namespace confute::internal
