#include "engine/grammar/lexer.h"

#include <set>

#include "engine/support/utf8.h"

namespace confute::internal {
namespace {

constexpr uint32_t kDeadNode = 1;
constexpr StateId kAccepted = UINT32_MAX;
constexpr int kMaxEmptyMatches = 8;
constexpr char32_t kEndOfText = UINT32_MAX;
// A recursive rule has endless states, so the automaton is built anew beyond this size.
constexpr size_t kMaxLexerNodes = 20'000;
// The threads beyond these, which only a very ambiguous rule has, are dropped.
constexpr size_t kMaxLexerThreads = 50'000;
// Each start of a string that is never closed is read to the end of the text. To keep that linear,
// the lexer looks only a short way ahead once it has wasted this many times the text's size.
constexpr uint64_t kMaxWastedPasses = 64;
constexpr uint32_t kShortLookahead = 256;

}  // namespace

void LexerState::Apply(const TokenRule& rule) {
  for (const TokenRule::ModeChange& change : rule.mode_changes) {
    if (change.kind == LexerCommand::Kind::kPushMode) outer_modes.push_back(mode);
    if (change.kind != LexerCommand::Kind::kPopMode) {
      mode = change.mode;
    } else if (!outer_modes.empty()) {
      mode = outer_modes.back();
      outer_modes.pop_back();
    }
  }
}

Lexer::Lexer(const Grammar& grammar) : grammar_(grammar) { Reset(); }

void Lexer::Reset() {
  nodes_.assign(kDeadNode, {});
  nodes_by_threads_.clear();
  wide_edges_.clear();
  frames_.assign(1, {});
  stacks_.clear();
  starts_.assign(grammar_.mode_count, 0);
  Close({});
}

uint32_t Lexer::Push(uint32_t stack, StateId return_state) {
  const auto [known, is_new] = stacks_.try_emplace({stack, return_state}, frames_.size());
  if (is_new) frames_.push_back(known->first);
  return known->second;
}

// Follows calls and returns, depth first, until each thread waits for a character. Once a rule has
// matched, its later threads that are lazy are dropped, which is how a lazy repeat stops.
uint32_t Lexer::Close(const std::vector<Thread>& moved) {
  struct Pending {
    Thread thread;
    bool is_entering;  // Into the state's next symbol, as opposed to arriving at the state.
  };
  std::vector<Pending> pending;
  pending.reserve(moved.size());
  for (size_t i = moved.size(); i-- > 0;) pending.push_back({moved[i], false});
  std::vector<Thread> threads;
  std::set<Thread> seen;
  std::set<uint32_t> matched_rules;
  Node node = {};
  while (!pending.empty() && seen.size() < kMaxLexerThreads) {
    auto [thread, is_entering] = pending.back();
    pending.pop_back();
    const TokenRule& rule = grammar_.token_rules[thread.token_rule];
    if (!is_entering && !seen.insert(thread).second) continue;
    if (thread.state == kAccepted) {
      if (node.accepted == nullptr) node.accepted = &rule;
      if (matched_rules.insert(rule.rule).second)
        threads.push_back({kAccepted, 0, thread.token_rule, false});
      continue;
    }
    const State& state = grammar_.states[thread.state];
    if (!is_entering) {
      thread.is_lazy |= state.is_lazy;
      const Frame frame = thread.stack == 0 ? Frame{0, kAccepted} : frames_[thread.stack];
      const Pending leave = {{frame.return_state, frame.outer, thread.token_rule, thread.is_lazy},
                             false};
      if (state.is_final && !state.is_lazy) pending.push_back(leave);
      if (state.next != kNoSymbol) pending.push_back({thread, true});
      if (state.is_final && state.is_lazy) pending.push_back(leave);
    } else if (const Symbol& next = grammar_[state.next]; !next.IsTerminal()) {
      thread.stack = Push(thread.stack, state.after);
      for (size_t i = next.productions.size(); i-- > 0;)
        pending.push_back(
            {{next.productions[i].start, thread.stack, thread.token_rule, thread.is_lazy}, false});
    } else if (!thread.is_lazy || !matched_rules.contains(rule.rule)) {
      threads.push_back(thread);
      node.awaits_end |= next.kind == Symbol::Kind::kEnd;
    }
  }
  const auto [known, is_new] = nodes_by_threads_.try_emplace(std::move(threads), nodes_.size());
  node.threads = &known->first;
  if (is_new) nodes_.push_back(node);
  return known->second;
}

uint32_t Lexer::Step(uint32_t node, char32_t code) {
  if (code > kLastAscii) {
    if (const auto known = wide_edges_.find({node, code}); known != wide_edges_.end())
      return known->second;
  }
  std::vector<Thread> moved;
  for (Thread thread : *nodes_[node].threads) {
    if (thread.state == kAccepted) continue;
    const State& state = grammar_.states[thread.state];
    const Symbol& next = grammar_[state.next];
    thread.state = state.after;
    if (code == kEndOfText ? next.kind == Symbol::Kind::kEnd : next.members.Has(code))
      moved.push_back(thread);
  }
  const uint32_t target = Close(moved);
  return (code > kLastAscii ? wide_edges_[{node, code}] : nodes_[node].ascii_edges[code]) = target;
}

Lexer::Match Lexer::LongestMatch(std::string_view text, const LexerState& state) {
  if (nodes_.size() + wide_edges_.size() / 8 > kMaxLexerNodes) Reset();
  if (starts_[state.mode] == 0) {
    std::vector<Thread> threads;
    for (uint32_t i = 0; i < grammar_.token_rules.size(); ++i) {
      const TokenRule& rule = grammar_.token_rules[i];
      if (rule.mode == state.mode)
        threads.push_back({grammar_[rule.symbol].productions[0].start, 0, i, false});
    }
    starts_[state.mode] = Close(threads);
  }
  uint32_t node = starts_[state.mode];
  Match match = {nodes_[node].accepted, state.position};
  uint32_t at = state.position;
  const uint32_t lookahead =
      state.wasted_bytes > kMaxWastedPasses * text.size() ? kShortLookahead : UINT32_MAX;
  while (at < text.size() && node != kDeadNode && at - match.end < lookahead &&
         nodes_.size() <= 2 * kMaxLexerNodes) {
    if (const auto byte = static_cast<uint8_t>(text[at]); byte <= kLastAscii) {
      const uint32_t known = nodes_[node].ascii_edges[byte];
      node = known != 0 ? known : Step(node, byte);
      ++at;
    } else if (const std::optional<char32_t> code = FirstCodePoint(text.substr(at))) {
      node = Step(node, *code);
      at += Utf8Size(*code);
    } else {
      break;
    }
    if (nodes_[node].accepted != nullptr) match = {nodes_[node].accepted, at};
  }
  match.read_to = at;
  if (at < text.size() || !nodes_[node].awaits_end) return match;
  node = Step(node, kEndOfText);
  return nodes_[node].accepted != nullptr ? Match{nodes_[node].accepted, at, at} : match;
}

std::optional<Token> Lexer::Next(std::string_view text, LexerState& state) {
  uint32_t begin = state.position;
  for (int empty_matches = 0; state.position < text.size();) {
    const auto [rule, end, read_to] = LongestMatch(text, state);
    state.wasted_bytes += read_to - end;
    // A rule may match nothing in order to leave its mode.
    empty_matches = end == state.position ? empty_matches + 1 : 0;
    if (rule == nullptr || (empty_matches > 0 && rule->effect == TokenRule::Effect::kEmit) ||
        empty_matches > kMaxEmptyMatches) {
      state.position += Utf8Size(FirstCodePoint(text.substr(state.position)).value_or(0));
      return Token{Token::kInvalid, begin};
    }
    state.position = end;
    state.Apply(*rule);
    if (rule->effect == TokenRule::Effect::kEmit) return Token{rule->type, begin};
    if (rule->effect == TokenRule::Effect::kHide) begin = end;
  }
  return begin == state.position ? std::nullopt : std::optional(Token{Token::kInvalid, begin});
}

LexerState Lexer::StateAt(std::string_view text, uint32_t position) {
  LexerState state;
  while (grammar_.mode_count > 1 && state.position < position && Next(text, state)) {
  }
  state.position = position;
  return state;
}

bool Lexer::Gives(std::string_view text, std::span<const TreePart> parts, LexerState& state) {
  LexerState now = state;
  LexerState before_last = state;
  bool has_ended = false;
  for (const TreePart& part : parts) {
    const Symbol& symbol = grammar_[part.symbol];
    has_ended |= symbol.kind == Symbol::Kind::kEnd;
    if (symbol.kind != Symbol::Kind::kToken) continue;
    before_last = now;
    const std::optional<Token> token = Next(text, now);
    if (has_ended || !token || now.position != part.end || !symbol.members.Has(token->type))
      return false;
  }
  if (Next(text, now)) return false;
  state = std::move(before_last);
  return true;
}

}  // namespace confute::internal
