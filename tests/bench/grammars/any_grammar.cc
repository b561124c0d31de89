// Appends the texts of the grammar in $GRAMMAR to the file in $TEXTS, each after a line with its
// size.

#include <confute/confute.h>
#include <confute/gen/grammar.h>

#include <cstdlib>
#include <fstream>
#include <string>

CONFUTE_PROPERTY(Writes, (const std::string& text),
                 With<"text">(confute::gen::GrammarFile(std::getenv("GRAMMAR"),
                                                        {.start = std::getenv("START")}))) {
  std::ofstream(std::getenv("TEXTS"), std::ios::app) << text.size() << '\n' << text;
}
