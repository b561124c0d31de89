// Makes text from the symbols of a grammar.
//
// A derivation is planned first, by expanding symbols in random order until a budget is spent, so
// that no side of the tree takes it all. What is still open then gets a short derivation.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/grammar/parser.h"
#include "engine/support/random.h"

namespace confute::internal {

struct PartRef {
  const ParseTree* tree;
  PartId id;
};

struct DeriveOptions {
  // About how many bytes it may have beyond the fewest. With none, it is the simplest text.
  size_t budget = 0;
  std::optional<uint32_t> production = std::nullopt;  // The one that the first symbol takes.
  LexerState modes = {};                              // The lexer's, where the text is to stand.
  // May give a part to copy, in place of deriving a rule or a token.
  std::function<std::optional<PartRef>(SymbolId)> find_donor = nullptr;
};

class Deriver {
 public:
  Deriver(const Grammar& grammar, Lexer& lexer, Parser& parser);

  // Returns nothing if the text that it tried would not be read back as the same tokens, or is
  // excluded. Another try may succeed.
  std::optional<ParseTree> Derive(SymbolId symbol, Random& random, const DeriveOptions& options);

  // What keeps two tokens apart in this mode. It is empty if nothing can.
  const std::string& SeparatorOf(uint32_t mode) const { return separators_[mode]; }
  // Whether most lexers would read two tokens as one, if they met at these bytes.
  static bool WouldJoin(char left, char right);

 private:
  static constexpr uint32_t kUnplanned = UINT32_MAX;

  struct PlanNode {
    SymbolId symbol;
    uint32_t depth;
    uint32_t count = 0;  // Of its children.
    uint32_t first_child = kUnplanned;
    uint32_t last_child = kUnplanned;
    uint32_t next_sibling = kUnplanned;
    bool is_expanded = false;
  };

  struct Mark {
    size_t text_size = 0;
    PartId part_count = 0;
    LexerState before_last_token = {};
    PartId last_token = 0;
  };

  uint32_t Plan(SymbolId symbol, size_t budget, std::optional<uint32_t> production = std::nullopt);
  void Open(uint32_t node);
  void AddChild(uint32_t node, SymbolId symbol);
  void Expand(uint32_t node, const Production& production);
  bool Grow(uint32_t node);

  bool Write(SymbolId id, uint32_t node);
  std::optional<PartId> FindTwin(SymbolId id) const;
  bool WriteChildren(SymbolId id, uint32_t node);
  bool WriteWithRetries(SymbolId id, uint32_t node);
  void WriteCharacter(const Symbol& symbol);
  bool WriteToken(SymbolId id);
  bool WriteSpelling(const TokenRule& rule, size_t budget);
  const TokenRule* EnterModeOf(const Symbol& token, LexerState& modes);
  bool WriteDonor(PartRef donor);
  bool Commit(const Mark& start);
  Mark GetMark() const;
  void Rewind(const Mark& mark);

  const Grammar& grammar_;
  Lexer& lexer_;
  Parser& parser_;
  std::vector<std::string> separators_;
  std::vector<const TokenRule*> rules_by_symbol_;
  std::vector<const TokenRule*> unseen_rules_;  // Those whose text the parser does not see.

  // The state of one derivation.
  Random* random_ = nullptr;
  const DeriveOptions* options_ = nullptr;
  bool is_simplest_ = false;
  bool is_spelling_ = false;
  uint64_t steps_left_ = 0;
  size_t retries_left_ = 0;
  int64_t budget_left_ = 0;  // Of the last plan.
  std::vector<PlanNode> plan_;
  std::vector<uint32_t> open_nodes_;
  ParseTree out_;
  std::vector<PartId> ancestors_;  // Of what is being written.
  LexerState before_last_token_;
  PartId last_token_ = 0;
};

}  // namespace confute::internal
