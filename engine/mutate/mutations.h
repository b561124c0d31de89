// The mutations. Each changes one part of a case, or returns false, having written nothing, if the
// case has no such part. To add one, write it in the file of its family and list it in kMutations.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "engine/mutate/mutant.h"

namespace confute::internal {

// value_mutations.cc
bool RedrawNumber(Mutant& mutant);
bool StepNumber(Mutant& mutant);
bool MutateNumberBytes(Mutant& mutant);
bool CopyValue(Mutant& mutant);
bool MutateStringBytes(Mutant& mutant);

// structure_mutations.cc
bool InsertElement(Mutant& mutant);
bool DuplicateElement(Mutant& mutant);
bool DeleteElements(Mutant& mutant);
bool SwapElements(Mutant& mutant);
bool SwitchAlternative(Mutant& mutant);
bool CopySubtree(Mutant& mutant);

// Takes one part from another case.
bool CrossWith(Mutant& mutant, CaseView other);

struct Mutation {
  std::string_view name;
  bool (*apply)(Mutant& mutant);
};

inline constexpr Mutation kMutations[] = {
    {"redraw number", RedrawNumber},         {"step number", StepNumber},
    {"number bytes", MutateNumberBytes},     {"copy value", CopyValue},
    {"string bytes", MutateStringBytes},     {"insert element", InsertElement},
    {"duplicate element", DuplicateElement}, {"delete elements", DeleteElements},
    {"swap elements", SwapElements},         {"switch alternative", SwitchAlternative},
    {"copy subtree", CopySubtree},
};

// libFuzzer's own mutator, which brings its dictionaries and its record of comparisons. Returns the
// new size, or zero under an engine that has none.
size_t MutateBytes(std::span<char> buffer, size_t size);

}  // namespace confute::internal
