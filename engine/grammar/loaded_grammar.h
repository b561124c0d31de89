// Finds the files of a grammar, and keeps each grammar that this process has compiled.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/grammar/lookahead.h"

namespace confute::internal {

// All that a grammar is compiled from.
struct GrammarSource {
  std::vector<SourceFile>
      files;  // The grammar, its lexer if one was named, and what they refer to.
  bool names_lexer = false;
  std::string start = {};
  double off_grammar_share = 0;
};

struct LoadedGrammar {
  GrammarSource source;
  Grammar grammar;
  Lookahead lookahead;
  std::string definition;  // The source as one string, for another process.
  uint32_t id;             // A hash of that, and not zero.
};

// Reads a file that the program has embedded under this name, or else the one on disk.
SourceFile ReadGrammarFile(const std::string& path);
// The name of the first file that was embedded, or an empty string.
std::string FirstEmbeddedGrammar();

// These throw Error, with the file and line. Their results last as long as the process.
// `source` needs only its named files; those that they refer to are read as above.
const LoadedGrammar& LoadGrammar(GrammarSource source);
const LoadedGrammar& LoadDefinition(std::string_view definition);

// Null unless this process has loaded it.
const LoadedGrammar* FindGrammar(uint32_t id);

// The one object that a property's thread uses for this grammar.
class Language;
Language& SharedLanguageOf(const LoadedGrammar& grammar);

}  // namespace confute::internal
