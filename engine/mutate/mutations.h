// The mutations. Each changes one part of a case, or returns false, having written nothing, if the
// case has no such part. To add one, write it in the file of its family and list it in kMutations.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "engine/mutate/hint.h"
#include "engine/mutate/mutant.h"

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
bool SpliceString(Mutant& mutant, NodeId id, size_t at, size_t erased, std::string_view word);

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

// program_mutations.cc
bool RedrawSteps(Mutant& mutant);
bool RedrawPrefixAndSuffix(Mutant& mutant);
bool RedrawSchedule(Mutant& mutant);

// turn_mutations.cc
bool RepeatIterations(Mutant& mutant);
bool DropIterations(Mutant& mutant);
bool SpliceIterations(Mutant& mutant, CaseView other);

constexpr uint32_t KindBit(Kind kind) { return uint32_t{1} << static_cast<int>(kind); }
inline constexpr uint32_t kNumberKinds = KindBit(Kind::kInteger) | KindBit(Kind::kFloat);
inline constexpr uint32_t kResizableList = uint32_t{1} << 31;
inline constexpr uint32_t kAdoptedLoop = uint32_t{1} << 30;
inline constexpr uint32_t kProgram = uint32_t{1} << 29;
inline constexpr uint32_t kParallelProgram = uint32_t{1} << 28;

struct Mutation {
  std::string_view name;
  bool (*apply)(Mutant& mutant);
  uint32_t kinds;   // It is tried only if the property's cases have nodes of one of these.
  uint32_t weight;  // Before any has paid.
};

inline constexpr Mutation kMutations[] = {
    {"redraw_number", RedrawNumber, kNumberKinds, 6},
    {"edge_value", SetEdgeValue, kNumberKinds, 2},
    {"step_number", StepNumber, kNumberKinds, 4},
    {"constant", SetConstant, kNumberKinds, 2},
    {"number_bytes", MutateNumberBytes, kNumberKinds, 1},
    {"copy_value", CopyValue, kNumberKinds | KindBit(Kind::kString), 3},
    {"string_bytes", MutateStringBytes, KindBit(Kind::kString), 12},
    {"redraw_string", RedrawString, KindBit(Kind::kString), 2},
    {"insert_element", InsertElement, kResizableList, 6},
    {"duplicate_elements", DuplicateElements, kResizableList, 3},
    {"delete_elements", DeleteElements, kResizableList, 4},
    {"swap_elements", SwapElements, KindBit(Kind::kList), 1},
    {"sort_elements", SortElements, KindBit(Kind::kList), 1},
    {"switch_alternative", SwitchAlternative, KindBit(Kind::kAlternative), 5},
    {"copy_subtree", CopySubtree, KindBit(Kind::kGroup) | KindBit(Kind::kAlternative), 2},
    {"redraw_steps", RedrawSteps, kProgram, 16},
    {"redraw_prefix_suffix", RedrawPrefixAndSuffix, kParallelProgram, 16},
    {"redraw_schedule", RedrawSchedule, kParallelProgram, 24},
    {"repeat_turns", RepeatIterations, kAdoptedLoop, 5},
    {"drop_turns", DropIterations, kAdoptedLoop, 2},
};

// libFuzzer's own mutator, which brings its dictionaries and its record of comparisons. Returns the
// new size, or zero under an engine that has none.
size_t MutateBytes(std::span<char> buffer, size_t size);

}  // namespace confute::internal
