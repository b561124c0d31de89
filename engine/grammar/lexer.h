// Splits text into tokens as ANTLR does: the longest match wins, and then the earliest rule.
//
// It follows all rules at once, and remembers each set of places that it reaches as one state of a
// deterministic automaton. So most characters cost one lookup.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/grammar/parse_tree.h"

namespace confute::internal {

// What a lexer knows between two tokens.
struct LexerState {
  uint32_t position = 0;
  uint32_t mode = 0;
  std::vector<uint32_t> outer_modes = {};
  uint64_t wasted_bytes = 0;  // Read past the ends of tokens, in search of longer ones.

  void Apply(const TokenRule& rule);
};

struct Token {
  static constexpr uint32_t kInvalid =
      UINT32_MAX - 1;  // The type of a character that no rule takes.

  uint32_t type;
  uint32_t begin;
};

class Lexer {
 public:
  explicit Lexer(const Grammar& grammar);

  // Returns the next token that the parser sees, which ends at the state's new position.
  std::optional<Token> Next(std::string_view text, LexerState& state);
  // The state at the end of a token.
  LexerState StateAt(std::string_view text, uint32_t position);

  // Whether the tokens among `parts` are all that follows `state`. If so, `state` is moved up to
  // the last of them.
  bool Gives(std::string_view text, std::span<const TreePart> parts, LexerState& state);

 private:
  // A place in one rule, with the calls that it is within.
  struct Thread {
    StateId state;
    uint32_t stack;  // Zero if it is empty.
    uint32_t token_rule;
    bool is_lazy;  // It has passed a lazy repeat.

    auto operator<=>(const Thread&) const = default;
  };
  struct Frame {
    uint32_t outer;
    StateId return_state;

    auto operator<=>(const Frame&) const = default;
  };
  struct Node {
    const std::vector<Thread>* threads;  // In order of priority.
    const TokenRule* accepted = nullptr;
    bool awaits_end = false;
    std::array<uint32_t, 128> ascii_edges = {};  // Zero if unknown.
  };
  struct Match {
    const TokenRule* rule;
    uint32_t end;
    uint32_t read_to = 0;
  };

  Match LongestMatch(std::string_view text, const LexerState& state);
  void Reset();
  uint32_t Step(uint32_t node, char32_t code);
  uint32_t Close(const std::vector<Thread>& moved);
  uint32_t Push(uint32_t stack, StateId return_state);

  const Grammar& grammar_;
  std::vector<Node> nodes_;
  std::vector<uint32_t> starts_;  // For each mode.
  std::map<std::vector<Thread>, uint32_t> nodes_by_threads_;
  std::map<std::pair<uint32_t, char32_t>, uint32_t> wide_edges_;
  std::vector<Frame> frames_;
  std::map<Frame, uint32_t> stacks_;
};

}  // namespace confute::internal
