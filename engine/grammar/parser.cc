#include "engine/grammar/parser.h"

#include <algorithm>
#include <utility>

#include "engine/support/utf8.h"

namespace confute::internal {
namespace {

// How far before an error the literal text may start, and how far the parse must then get.
struct RecoverySpan {
  uint32_t back;
  uint32_t ahead;
};
constexpr RecoverySpan kRecoveryInTokens = {24, 4};
constexpr RecoverySpan kRecoveryInCharacters = {64, 12};

}  // namespace

void Parser::Split(std::string_view text, LexerState state) {
  units_.clear();
  offsets_.assign(1, state.position = 0);
  while (state.position < text.size()) {
    uint32_t unit = static_cast<uint8_t>(text[state.position]);
    if (grammar_.has_lexer()) {
      const std::optional<Token> token = lexer_.Next(text, state);
      if (!token) break;
      unit = token->type;
    } else if (grammar_.is_of_bytes || unit <= kLastAscii) {
      ++state.position;
    } else {
      const std::optional<char32_t> code = FirstCodePoint(text.substr(state.position));
      unit = code.value_or(Token::kInvalid);
      state.position += Utf8Size(code.value_or(0));
    }
    units_.push_back(lookahead_.ClassOf(unit));
    offsets_.push_back(state.position);
  }
}

Parser::Result Parser::Recognize(SymbolId symbol, std::string_view text, LexerState modes) {
  Split(text, std::move(modes));
  for (bool prunes = true;; prunes = false) {
    chart_.Start(symbol, units_, prunes);
    if (chart_.AdvanceFrom(0) > units_.size()) return Result::kParsed;
    if (chart_.IsOutOfBudget()) return Result::kGaveUp;
    if (!chart_.has_pruned()) return Result::kRefused;
  }
}

std::optional<ParseTree> Parser::ParseExactly(SymbolId symbol, std::string_view text,
                                              LexerState modes) {
  if (Recognize(symbol, text, std::move(modes)) != Result::kParsed) return std::nullopt;
  return ParseTree{std::string(text), chart_.BuildParts(offsets_)};
}

// Finds the shortest run of units around the error whose absence lets the parse go on. On success,
// `index` is the unit after that run. The sets up to `fixed_sets` are from earlier recoveries.
bool Parser::Recover(uint32_t& index, size_t& fixed_sets) {
  const RecoverySpan span = grammar_.has_lexer() ? kRecoveryInTokens : kRecoveryInCharacters;
  const auto count = static_cast<uint32_t>(units_.size());
  const size_t good_sets = chart_.set_count() - 1;
  const auto max_back = static_cast<uint32_t>(std::min<size_t>(span.back, good_sets - fixed_sets));
  // Rebuilds the sets that the trials have dropped, up to `back` units before the error.
  const auto restore = [&](uint32_t back) {
    chart_.KeepSets(good_sets - back);
    return chart_.AdvanceFrom(index - static_cast<uint32_t>(good_sets - chart_.set_count()),
                              index - back) == index - back;
  };
  for (uint32_t tried = 0, window = 4; tried <= count - index + max_back;
       tried = std::exchange(window, 4 * window)) {
    uint32_t best_back = 0;
    uint32_t best_size = window + 1;
    if (!restore(0)) return false;
    for (uint32_t back = 0; back <= max_back; ++back) {
      for (uint32_t size = std::max(back, tried + 1);
           size < best_size && index - back + size <= count; ++size) {
        const uint32_t resume = index - back + size;
        const uint32_t goal = std::min(resume + span.ahead, count + 1);
        chart_.KeepSets(good_sets - back);
        if (chart_.AdvanceFrom(resume, goal) < goal) continue;
        best_back = back;
        best_size = size;
      }
      chart_.KeepSets(good_sets - back);
    }
    if (best_size > window) continue;
    if (!restore(best_back)) return false;
    index += best_size - best_back;
    fixed_sets = chart_.set_count() + 1;
    return true;
  }
  return false;
}

ParseTree Parser::ParseLeniently(std::string_view text) {
  const Result exact = Recognize(grammar_.start, text);
  if (exact == Result::kParsed) return {std::string(text), chart_.BuildParts(offsets_)};
  // Each recovery is a unit to go on from, once the chart has this many sets.
  std::vector<std::pair<size_t, uint32_t>> recoveries;
  chart_.Start(grammar_.start, units_, /*prunes=*/true);
  size_t fixed_sets = 0;
  uint32_t index = chart_.AdvanceFrom(0);
  const bool is_spent = index <= units_.size() && chart_.IsOutOfBudget();
  while (!is_spent && index < units_.size() && Recover(index, fixed_sets)) {
    recoveries.emplace_back(fixed_sets - 1, index);
    index = chart_.AdvanceFrom(index);
  }
  if (is_spent) {
    chart_.ForceEnd();
  } else if (index <= units_.size()) {
    // The last trials have dropped some sets and spent the budget, so parse up to the error again.
    chart_.Start(grammar_.start, units_, /*prunes=*/true);
    index = 0;
    for (const auto& [sets, resume] : recoveries) {
      chart_.AdvanceFrom(index, index + static_cast<uint32_t>(sets - chart_.set_count()));
      index = resume;
    }
    if (chart_.AdvanceFrom(index) <= units_.size()) chart_.ForceEnd();
  }
  ParseTree tree = {std::string(text), chart_.BuildParts(offsets_), exact == Result::kGaveUp};
  if (const uint32_t end = tree[0].end; end < offsets_.back()) {
    tree.parts.push_back({kNoSymbol, end, offsets_.back(), 0});
    tree.parts[0] = {grammar_.start, 0, offsets_.back(), tree.size() - 1};
  }
  return tree;
}

}  // namespace confute::internal
