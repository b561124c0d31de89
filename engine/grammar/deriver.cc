#include "engine/grammar/deriver.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "engine/support/limits.h"
#include "engine/support/utf8.h"

namespace confute::internal {
namespace {

constexpr uint32_t kMaxPlanDepth = 250;
// A production may overdraw the budget by this much, or small budgets would never give a keyword.
constexpr int64_t kOverdraft = 24;
constexpr int kSpellingTries = 12;
constexpr int kExceptionTries = 24;
constexpr int kChoiceTries = 4;
constexpr size_t kPlanTries = 3;
constexpr int kMaxModeChanges = 3;
constexpr uint64_t kMaxTokenBudget = 15;
constexpr uint64_t kNewNameOdds = 4;
constexpr uint64_t kCommentOdds = 64;

// Mostly printable ASCII, where the set has much of it. The ends of its ranges are the next best.
char32_t RandomMemberOf(const RangeSet& set, Random& random) {
  for (int tries = random.OneIn(16) ? 0 : 6; tries > 0; --tries) {
    const auto printable = static_cast<char32_t>(' ' + random.UpTo('~' - ' '));
    if (set.Has(printable)) return printable;
  }
  const std::span ranges = set.ranges();
  const auto [first, last] = random.Pick(ranges);
  if (random.OneIn(4)) return random.OneIn(2) ? first : last;
  return static_cast<char32_t>(first + random.UpTo(last - first));
}

}  // namespace

Deriver::Deriver(const Grammar& grammar, Lexer& lexer, Parser& parser)
    : grammar_(grammar),
      lexer_(lexer),
      parser_(parser),
      separators_(grammar.mode_count),
      rules_by_symbol_(grammar.symbols.size()) {
  for (const TokenRule& rule : grammar.token_rules) {
    rules_by_symbol_[rule.symbol] = &rule;
    // Code may do anything with the text that follows, as for a comment that it reads itself.
    if (rule.effect != TokenRule::Effect::kEmit && !rule.has_code &&
        grammar[rule.symbol].shortest.exists())
      unseen_rules_.push_back(&rule);
  }
  for (uint32_t mode = 0; mode < grammar.mode_count; ++mode) {
    for (const char* space : {"\t", "\n", " "}) {
      LexerState state = {.mode = mode};
      if (!lexer.Next(space, state) && state.mode == mode) separators_[mode] = space;
    }
  }
}

bool Deriver::WouldJoin(char left, char right) {
  const auto is_of_word = [](char c) {
    return absl::ascii_isalnum(c) || c == '_' || c == '$' || c == '\'' || c == '"' ||
           static_cast<uint8_t>(c) > kLastAscii;
  };
  return (is_of_word(left) && is_of_word(right)) || (absl::ascii_isdigit(left) && right == '.') ||
         (left == '-' && right == '-');
}

std::optional<ParseTree> Deriver::Derive(SymbolId symbol, Random& random,
                                         const DeriveOptions& options) {
  if (!grammar_[symbol].shortest.exists()) return std::nullopt;
  random_ = &random;
  options_ = &options;
  is_simplest_ = options.budget == 0;
  steps_left_ = 4 * kMaxShortestSteps + 100 * options.budget;
  retries_left_ = 2 * kExceptionTries + options.budget;
  Mark start = {.before_last_token = options.modes};
  start.before_last_token.position = 0;
  Rewind(start);
  // A plan often ends after its first few choices, so a large budget gets several.
  for (size_t tries = 0;
       tries == 0 ||
       (tries < kPlanTries && 2 * budget_left_ > static_cast<int64_t>(options.budget) + kOverdraft);
       ++tries) {
    plan_.clear();
    Plan(symbol, options.budget, options.production);
  }
  // A token may also join one that is not its neighbour.
  if (!Write(symbol, 0) ||
      (grammar_.has_lexer() && !lexer_.Gives(out_.text, out_.parts, start.before_last_token)))
    return std::nullopt;
  return out_;
}

uint32_t Deriver::Plan(SymbolId symbol, size_t budget, std::optional<uint32_t> production) {
  const auto root = static_cast<uint32_t>(plan_.size());
  plan_.push_back({symbol, 0});
  production ? Expand(root, grammar_[symbol].productions[*production]) : Open(root);
  for (budget_left_ = static_cast<int64_t>(budget); budget_left_ > 0 && !open_nodes_.empty();) {
    const size_t index = random_->Below(open_nodes_.size());
    if (Grow(open_nodes_[index])) continue;
    open_nodes_[index] = open_nodes_.back();
    open_nodes_.pop_back();
  }
  open_nodes_.clear();
  return root;
}

// What leaves no choice is expanded at once, so that a deep chain of rules hides nothing.
void Deriver::Open(uint32_t node) {
  const Symbol& symbol = grammar_[plan_[node].symbol];
  if (symbol.IsTerminal() || symbol.is_fixed || plan_[node].depth == kMaxPlanDepth) return;
  if (symbol.productions.size() > 1 || symbol.min < symbol.max) open_nodes_.push_back(node);
  if (symbol.productions.size() > 1) return;
  for (uint32_t i = 0; i < symbol.min; ++i) Expand(node, symbol.productions.front());
}

void Deriver::AddChild(uint32_t node, SymbolId symbol) {
  const auto child = static_cast<uint32_t>(plan_.size());
  plan_.push_back({symbol, plan_[node].depth + 1});
  PlanNode& parent = plan_[node];
  (parent.count++ == 0 ? parent.first_child : plan_[parent.last_child].next_sibling) = child;
  parent.last_child = child;
  Open(child);
}

void Deriver::Expand(uint32_t node, const Production& production) {
  plan_[node].is_expanded = true;
  for (const SymbolId symbol : production.symbols) AddChild(node, symbol);
}

// Makes one decision at this node, and returns whether it has more to make.
bool Deriver::Grow(uint32_t node) {
  const Symbol& symbol = grammar_[plan_[node].symbol];
  const bool is_repeat = symbol.kind == Symbol::Kind::kRepeat;
  // With few other places to grow, a list goes on for longer.
  const bool is_lone_list = symbol.max > 1 && open_nodes_.size() <= 2;
  if (is_repeat && random_->OneIn(is_lone_list ? 8 : 2)) return false;
  const uint64_t paid = is_repeat ? 0 : symbol.shortest.bytes;
  const Production* picked = nullptr;
  uint64_t count = 0;
  for (const Production& production : symbol.productions) {
    const bool fits =
        production.shortest.exists() &&
        std::cmp_less_equal(production.shortest.bytes - paid, budget_left_ + kOverdraft);
    if (fits && random_->OneIn(++count)) picked = &production;
  }
  if (picked == nullptr) return false;
  budget_left_ -= static_cast<int64_t>(picked->shortest.bytes - paid) + 1;
  Expand(node, *picked);
  return is_repeat && plan_[node].count < symbol.max;
}

Deriver::Mark Deriver::GetMark() const {
  return {out_.text.size(), out_.size(), before_last_token_, last_token_};
}

void Deriver::Rewind(const Mark& mark) {
  out_.text.resize(mark.text_size);
  out_.parts.resize(mark.part_count);
  before_last_token_ = mark.before_last_token;
  last_token_ = mark.last_token;
}

bool Deriver::Write(SymbolId id, uint32_t node) {
  if (steps_left_ == 0 || out_.text.size() > kMaxInputBytes / 2) return false;
  --steps_left_;
  const Symbol& symbol = grammar_[id];
  if (symbol.kind == Symbol::Kind::kCharacter) {
    WriteCharacter(symbol);
    return true;
  }
  if (is_spelling_) return WriteChildren(id, node);
  if (const std::optional<PartId> twin = FindTwin(id); twin && !random_->OneIn(kNewNameOdds)) {
    const ParseTree copy = out_.Copy(out_.SlotOf(*twin));
    if (WriteDonor({&copy, 0})) return true;
  }
  if (options_->find_donor && node != 0 && !symbol.is_fixed) {
    const std::optional<PartRef> donor = options_->find_donor(id);
    if (donor && WriteDonor(*donor)) return true;
  }
  if (symbol.kind == Symbol::Kind::kToken) return WriteToken(id);
  const PartId part = out_.size();
  out_.parts.push_back({id, static_cast<uint32_t>(out_.text.size()), 0, 0});
  ancestors_.push_back(part);
  const bool is_written = WriteWithRetries(id, node);
  ancestors_.pop_back();
  if (!is_written) return false;
  out_.parts[part].end = static_cast<uint32_t>(out_.text.size());
  out_.parts[part].extent = out_.size() - part - 1;
  return true;
}

// What closes a construct often repeats a name from what opens it, as a tag or a label does. So
// this looks for the symbol in the first of its parent's siblings, if that is of another kind.
std::optional<PartId> Deriver::FindTwin(SymbolId id) const {
  if (is_simplest_ || grammar_[id].name.empty() || grammar_[id].is_fixed || ancestors_.size() < 2)
    return std::nullopt;
  const PartId parent = ancestors_.back();
  const PartId opening = ancestors_[ancestors_.size() - 2] + 1;
  const Symbol& whole = grammar_[out_[opening - 1].symbol];
  if (opening == parent || whole.kind != Symbol::Kind::kChoice ||
      out_[opening].symbol == out_[parent].symbol)
    return std::nullopt;
  for (PartId part = opening + 1; part < out_.After(opening); part = out_.After(part)) {
    if (out_[part].symbol == id) return part;
  }
  return std::nullopt;
}

bool Deriver::WriteChildren(SymbolId id, uint32_t node) {
  const Symbol& symbol = grammar_[id];
  if (node != kUnplanned && plan_[node].is_expanded) {
    uint32_t spare = symbol.kind == Symbol::Kind::kRepeat ? plan_[node].count - symbol.min : 0;
    for (uint32_t child = plan_[node].first_child; child != kUnplanned;
         child = plan_[child].next_sibling) {
      const Mark start = spare > 0 ? GetMark() : Mark();
      if (Write(plan_[child].symbol, child)) continue;
      if (spare-- == 0) return false;
      Rewind(start);
    }
    return true;
  }
  if (symbol.productions.empty()) return true;
  const Production* production = &symbol.productions[symbol.shortest_production];
  if (!is_simplest_) {
    // Any production as short as that will do, if it too leads only to lower symbols.
    const Production& other = random_->Pick(symbol.productions);
    if (other.shortest.bytes == symbol.shortest.bytes &&
        other.shortest.height < symbol.shortest.height)
      production = &other;
  }
  for (uint32_t i = 0; i < symbol.min; ++i) {
    for (const SymbolId part : production->symbols) {
      if (!Write(part, kUnplanned)) return false;
    }
  }
  return true;
}

// A derivation fails if a token cannot stand where it was planned, or if an exception excludes it.
// The innermost symbol that has a choice then tries others.
bool Deriver::WriteWithRetries(SymbolId id, uint32_t node) {
  const Symbol& symbol = grammar_[id];
  const Mark start = GetMark();
  const bool was_simplest = is_simplest_;
  const int max_tries = symbol.excluded != kNoSymbol    ? kExceptionTries
                        : symbol.productions.size() > 1 ? kChoiceTries
                                                        : 1;
  bool is_written = false;
  for (int tries = 0; tries < max_tries && !is_written && retries_left_ > 0; ++tries) {
    if (tries > 0) {
      --retries_left_;
      Rewind(start);
      is_simplest_ = false;
      node = Plan(id, 1 + tries / 2);
    }
    is_written =
        WriteChildren(id, node) &&
        (symbol.excluded == kNoSymbol ||
         parser_.Recognize(symbol.excluded, std::string_view(out_.text).substr(start.text_size)) ==
             Parser::Result::kRefused);
  }
  is_simplest_ = was_simplest;
  return is_written;
}

void Deriver::WriteCharacter(const Symbol& symbol) {
  char32_t code = symbol.simplest_character;
  if (!is_simplest_ && (!symbol.is_letter_of_a_word || random_->OneIn(16))) {
    code = RandomMemberOf(symbol.members, *random_);
  }
  grammar_.is_of_bytes ? out_.text.push_back(static_cast<char>(code)) : AppendUtf8(code, out_.text);
}

bool Deriver::WriteSpelling(const TokenRule& rule, size_t budget) {
  is_spelling_ = true;
  const bool is_written = Write(rule.symbol, budget == 0 ? kUnplanned : Plan(rule.symbol, budget));
  is_spelling_ = false;
  return is_written;
}

// Picks a rule that gives the token. If the lexer's mode has none, it first writes text that the
// parser does not see and that changes the mode.
const TokenRule* Deriver::EnterModeOf(const Symbol& token, LexerState& modes) {
  for (int changes = 0; changes <= kMaxModeChanges; ++changes) {
    const TokenRule* picked = nullptr;
    uint64_t count = 0;
    for (const Production& production : token.productions) {
      const TokenRule* const rule = rules_by_symbol_[production.symbols.front()];
      if (rule->mode != modes.mode || !production.shortest.exists()) continue;
      if (is_simplest_ && production.shortest.bytes == token.shortest.bytes) return rule;
      if (random_->OneIn(++count)) picked = rule;
    }
    if (picked != nullptr) return picked;
    for (const TokenRule* rule : unseen_rules_) {
      if (rule->mode == modes.mode && !rule->mode_changes.empty() && random_->OneIn(++count))
        picked = rule;
    }
    if (picked == nullptr || !WriteSpelling(*picked, 0)) break;
    modes.Apply(*picked);
  }
  return nullptr;
}

bool Deriver::WriteToken(SymbolId id) {
  const Mark start = GetMark();
  const bool was_simplest = is_simplest_;
  LexerState modes = before_last_token_;
  if (grammar_.mode_count > 1) lexer_.Next(out_.text, modes);
  bool is_written = false;
  for (int tries = 0; tries < kSpellingTries && !is_written; ++tries) {
    Rewind(start);
    is_simplest_ = was_simplest && tries == 0;
    if (!was_simplest && tries == 0 && !unseen_rules_.empty() && random_->OneIn(kCommentOdds)) {
      const TokenRule& comment = *random_->Pick(unseen_rules_);
      if (comment.mode == modes.mode && comment.mode_changes.empty())
        WriteSpelling(comment, kMaxTokenBudget);
    }
    LexerState inner_modes = modes;
    const TokenRule* const rule = EnterModeOf(grammar_[id], inner_modes);
    const size_t budget =
        was_simplest ? tries / 3 : random_->SmallUpTo(kMaxTokenBudget) + tries / 3;
    if (rule == nullptr || !WriteSpelling(*rule, budget)) continue;
    out_.parts.push_back(
        {id, static_cast<uint32_t>(start.text_size), static_cast<uint32_t>(out_.text.size()), 0});
    is_written = Commit(start);
  }
  is_simplest_ = was_simplest;
  return is_written;
}

bool Deriver::WriteDonor(PartRef donor) {
  const Mark start = GetMark();
  const ParseTree& tree = *donor.tree;
  const auto shift = static_cast<uint32_t>(start.text_size) - tree[donor.id].begin;
  out_.text += tree.TextOf(donor.id);
  for (PartId id = donor.id; id < tree.After(donor.id); ++id)
    out_.parts.push_back(
        {tree[id].symbol, tree[id].begin + shift, tree[id].end + shift, tree[id].extent});
  if (!grammar_.has_lexer() || Commit(start)) return true;
  Rewind(start);
  return false;
}

// Checks that the newest tokens are read back as they were meant, and that they leave the token
// before them alone. It puts a separator between if that is needed.
bool Deriver::Commit(const Mark& start) {
  const size_t text_size = start.text_size;
  LexerState modes = before_last_token_;
  if (grammar_.mode_count > 1) lexer_.Next(std::string_view(out_.text).substr(0, text_size), modes);
  const std::string& separator = separators_[modes.mode];
  const bool may_separate = text_size > 0 && text_size < out_.text.size() && !separator.empty();
  const auto is_read_back = [&] {
    return lexer_.Gives(out_.text, std::span(out_.parts).subspan(last_token_), before_last_token_);
  };
  if ((may_separate && WouldJoin(out_.text[text_size - 1], out_.text[text_size])) ||
      !is_read_back()) {
    if (!may_separate) return false;
    out_.text.insert(text_size, separator);
    for (TreePart& part : std::span(out_.parts).subspan(start.part_count)) {
      part.begin += part.begin > text_size ? separator.size() : 0;
      part.end += part.end > text_size ? separator.size() : 0;
    }
    if (!is_read_back()) return false;
  }
  for (PartId id = start.part_count; id < out_.size(); ++id) {
    if (grammar_[out_[id].symbol].kind == Symbol::Kind::kToken) last_token_ = id;
  }
  return true;
}

}  // namespace confute::internal
