// Makes a property of a libFuzzer harness and a grammar. Its inputs stay the harness's raw files.
#pragma once

#include <confute/internal/property.h>

#include <cstddef>
#include <cstdint>

#include "engine/grammar/loaded_grammar.h"

namespace confute::internal {

struct GrammarHarness {
  int (*test_one_input)(const uint8_t* data, size_t size);
  const LoadedGrammar& grammar;
  Language& language;
  // libFuzzer starts from an empty input and a line end, which need not be sentences.
  bool skips_first_inputs;
};

// `harness` must outlive the result. `adopted` is the property that it would be with no grammar.
Property WithGrammar(Property adopted, const GrammarHarness& harness);

}  // namespace confute::internal
