// Turns the `sequence` of one step into a script.
#pragma once

#include <confute/internal/catalog.h>
#include <confute/script.h>

#include <cstdint>

#include "gens/yaml/document.h"

namespace confute::internal::yaml {

// `parts` counts the script nodes made so far for the whole file, which has a limit. `named` is the
// step's `let_sequences`, or null.
Script ReadTemplate(const Value& sequence, const Value* named, const Catalog::Run& run,
                    double& parts);

}  // namespace confute::internal::yaml
