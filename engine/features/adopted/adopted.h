// The feature for adopted libFuzzer harnesses. Their cases have no spans, so an iteration of a loop
// is taken to run from one draw to the next draw at the same call site.
#pragma once

#include <memory>

#include "engine/features/adopted/provider_codec.h"
#include "engine/features/feature.h"
#include "engine/shrink/passes.h"

namespace confute::internal {

// byte_verifying_runner.cc
std::unique_ptr<Runner> VerifyOnBytes(std::unique_ptr<Runner> runner);

// loop_passes.cc
void DeleteIterations(ShrinkState& state);
void DeleteIterationsFromStrings(ShrinkState& state);
void UnwrapIterations(ShrinkState& state);

// loop_mutations.cc
bool RepeatIterations(Mutant& mutant);
bool DropIterations(Mutant& mutant);
bool SpliceIterations(Mutant& mutant, CaseView other);

inline bool HasSeveralDraws(CaseView view) { return view.size() > 1; }

inline constexpr Pass kAdoptedPasses[] = {
    {"delete iterations", DeleteIterations, 0, PassScope::kRemoval, HoistSubtrees},
    {"delete iterations from strings", DeleteIterationsFromStrings, 0, PassScope::kAny, MergeLists},
    {"unwrap iterations", UnwrapIterations, 1, PassScope::kAny, SwapSubtrees},
};
inline constexpr Mutation kAdoptedMutations[] = {
    {"repeat_iterations", RepeatIterations, HasSeveralDraws, 5},
    {"drop_iterations", DropIterations, HasSeveralDraws, 2},
};
inline constexpr CrossOverMutation kAdoptedCrossOvers[] = {SpliceIterations};

inline constexpr Feature kAdoptedFeature = {
    .applies = [](const Property& property) { return property.codec == &ProviderCodec(); },
    .passes = kAdoptedPasses,
    .mutations = kAdoptedMutations,
    .cross_overs = kAdoptedCrossOvers,
    .wrap_runner = VerifyOnBytes,
};

}  // namespace confute::internal
