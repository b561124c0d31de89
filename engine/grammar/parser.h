// Parses text by a grammar, and can keep the parts that do not fit as literal text.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/grammar/chart.h"
#include "engine/grammar/lexer.h"

namespace confute::internal {

class Parser {
 public:
  enum class Result : uint8_t { kParsed, kRefused, kGaveUp };

  Parser(const Grammar& grammar, const Lookahead& lookahead, Lexer& lexer)
      : grammar_(grammar), lookahead_(lookahead), lexer_(lexer), chart_(grammar, lookahead) {}

  // `symbol` may not be a terminal. `modes` are the lexer's at the start of the text.
  Result Recognize(SymbolId symbol, std::string_view text, LexerState modes = {});
  std::optional<ParseTree> ParseExactly(SymbolId symbol, std::string_view text,
                                        LexerState modes = {});
  // Parses any text from the start rule.
  ParseTree ParseLeniently(std::string_view text);

 private:
  void Split(std::string_view text, LexerState state);
  bool Recover(uint32_t& index, size_t& fixed_sets);

  const Grammar& grammar_;
  const Lookahead& lookahead_;
  Lexer& lexer_;
  Chart chart_;
  std::vector<uint32_t> units_;
  std::vector<uint32_t> offsets_;
};

}  // namespace confute::internal
