// Draws the sentences of a grammar, and finds the grammar of one that was drawn.
#pragma once

#include <confute/internal/chooser.h>

#include <string>

#include "engine/grammar/language.h"
#include "engine/run/definitions.h"

namespace confute::internal {

enum class SentenceLayout : uint8_t {
  kString,   // Stored as any string is. Bytes that are no sentence are folded into one.
  kRawFile,  // The whole input is the text, whatever it holds.
};

// Makes one node. An edit that leaves the grammar is rejected.
std::string DrawSentence(Chooser& chooser, Tag tag, const LoadedGrammar& grammar,
                         Language& language, SentenceLayout layout);

// Says where a sample does not parse, or returns "".
std::string WarningAbout(const ParseTree& sample, const Grammar& grammar);

// Null if no worker has published it.
const LoadedGrammar* FindOrLoadGrammar(uint32_t id, const Definitions& definitions);

// Prints the warnings of a grammar to standard error, once in a process.
void PrintWarningsOf(const LoadedGrammar& grammar);

}  // namespace confute::internal
