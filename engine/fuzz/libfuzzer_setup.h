// Prepares libFuzzer's corpus and arguments before it starts.
#pragma once

#include <string>
#include <vector>

#include "engine/flags/target.h"

namespace confute::internal {

// Whether libFuzzer will generate inputs here, rather than replay or merge them.
bool StartsFuzzing(const Flags& flags);

// Whether this is the process of a -merge that copies the files, rather than its child.
bool StartsMerging(const Flags& flags);

// -merge would copy a sample under its hash, and so make an input of it. This adds the input that
// stands for it to the merged corpus.
void AddSamplesToMerge(const Target& target);

// Adds the property's seeds to the corpus folder that libFuzzer writes to. If there is none, or it
// is read-only, returns them for the mutator to try first.
std::vector<std::string> AddSeedsToCorpus(const Target& target);

// Adds a large -max_len, since libFuzzer's default would cap the generators' sizes. The mutator
// keeps inputs short by itself.
void LiftLengthLimit(Target& target);

// Samples that no corpus folder holds are among the mutator's first inputs, so this raises -max_len
// and -runs to fit them. Returns whether the runs are then only for those.
bool MakeRoomForSamples(Target& target, size_t first_inputs);

// Turns libFuzzer's entropic schedule off, unless the user has set it. The mutator picks most
// entries itself, and that schedule's counts can take over a third of the time.
void ChooseSchedule(Flags& flags);

// Has libFuzzer write its crash files under --out. Without that flag, warns if it cannot write
// them.
void ChooseCrashFolder(Flags& flags);

// Makes the corpus folders absolute. The property may change its working folder, and libFuzzer
// would then lose its new inputs with no warning.
void PinCorpusFolders(Flags& flags);

}  // namespace confute::internal
