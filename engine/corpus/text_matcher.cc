#include "engine/corpus/text_matcher.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>
#include <span>

#include "absl/algorithm/container.h"
#include "absl/cleanup/cleanup.h"
#include "engine/choice/floats.h"
#include "engine/corpus/alignment.h"
#include "engine/corpus/labelled_case.h"
#include "engine/corpus/results.h"
#include "engine/corpus/script_builder.h"
#include "engine/corpus/text_numbers.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

using Form = Entry::Form;
using Shape = DrawOutline::Shape;

// Learning the name at one index takes a run.
constexpr size_t kMaxNamesTried = 512;
constexpr size_t kMaxValueInLoss = 40;
// Assumed for an option that no run has reached.
constexpr uint64_t kHighestGuessedIndex = 15;
// An option of the right type scores higher than any that only takes the same draws.
constexpr size_t kIdentityScore = 1000;

std::string Abridge(const Literal& literal) {
  const bool is_long = literal.text.size() > kMaxValueInLoss;
  return FormatLiteral({literal.text.substr(0, kMaxValueInLoss), literal.is_string}) +
         (is_long ? "..." : "");
}

// Ignores qualifiers, so that an enumerator matches after its namespace or type is renamed.
bool IsSameName(const Literal& a, const Literal& b) {
  if (a.is_string || b.is_string) return a == b;
  return a.text.substr(a.text.rfind(':') + 1) == b.text.substr(b.text.rfind(':') + 1);
}

// A string that starts with { or < is a printed value that was no literal.
Literal StableName(const Literal& name) {
  const bool is_printed = !name.is_string || name.text.find_first_of("{<") == 0;
  return is_printed ? Literal{StableText(name.text), name.is_string} : name;
}

bool FitsAnyResult(const Entry& entry) { return entry.result == Literal{std::string(kAnyResult)}; }

bool HasIdentity(const Entry& entry) {
  return !entry.identity.empty() && entry.identity != kUnknownIdentity;
}

// Whether it is a listed pointer, or a listed value that cannot be printed.
bool IsNameless(const Entry& entry) {
  return entry.form == Form::kListed && entry.literal &&
         (entry.literal->text == "address" || entry.literal->text.starts_with('<'));
}

// A value that cannot be printed appears as <Type>.
size_t CountUnprinted(std::string_view text) {
  size_t count = 0;
  for (size_t at = text.find('<'); at != text.npos; at = text.find('<', at + 1))
    count += at == 0 || text[at - 1] == ' ' || text[at - 1] == '{' ? 1 : 0;
  return count;
}

// A value that has become printable cannot be compared with its old text.
bool PrintsMore(std::string_view now, std::string_view before) {
  return CountUnprinted(now) < CountUnprinted(before);
}

class TextMatcher {
 public:
  TextMatcher(TextToMatch& text, const Outcome& outcome, Fill fill)
      : text_(text), drawn_(outcome), fill_(fill), script_(text.codec) {}

  TextMatch Run() && {
    MatchChildren(kNoNode, DrawsOf(text_.root));
    fit_.has_later_draws = new_draw_.has_value();
    TextMatch match = {std::move(script_).Build(), std::move(fit_)};
    match.script.schedule = ScheduleOf(text_.root);
    return match;
  }

 private:
  void Lose(const Entry& entry, std::string reason) {
    fit_.losses.push_back({entry.line, path_, std::move(reason)});
  }

  void AddNewDraw(NodeId id) {
    script_.AddBlank(tree_[id], fill_);
    const std::string_view label = drawn_.LabelOf(id);
    if (!new_draw_) new_draw_ = label.empty() ? "a value with no name" : label;
    if (!fit_.insertion && drawn_.IsInsideValue(id)) fit_.insertion = new_draw_;
  }

  void SuspectOptionsIn(const Entry& entry) {
    if (entry.form == Form::kOption) {
      const auto known = highest_indices_.find(&entry);
      fit_.suspect_options[&entry] =
          known == highest_indices_.end() ? kHighestGuessedIndex : known->second;
    }
    for (const Entry& child : entry.children) SuspectOptionsIn(child);
  }

  // Extends the path to one of the siblings, until the result is destroyed.
  auto StepInto(std::span<const Entry> siblings, size_t place) {
    const size_t size = path_.size();
    const Entry& entry = siblings[place];
    if (!entry.label.empty()) {
      path_ += (path_.empty() ? "" : ".") + entry.label;
    } else if (siblings.size() > 1 || entry.form == Form::kItem || path_.empty()) {
      path_ += Format("[{}]", place);
    }
    return absl::Cleanup([this, size] { path_.resize(size); });
  }

  void LoseUnmatched(std::span<const Entry> siblings, size_t place, std::string reason) {
    const auto step = StepInto(siblings, place);
    Lose(siblings[place], std::move(reason));
    script_.AddGuess(siblings[place]);
  }

  void MatchSibling(NodeId id, std::span<const Entry> siblings, size_t place) {
    const auto step = StepInto(siblings, place);
    Match(id, siblings[place]);
  }

  void MatchChildren(NodeId parent, std::span<const Entry> entries) {
    const std::vector<NodeId> children = drawn_.StoredChildren(parent);
    if (children.size() == 1 && entries.size() == 1 && entries.front().label.empty())
      return MatchSibling(children.front(), entries, 0);
    std::vector<DrawOutline> now;
    std::vector<DrawOutline> before;
    now.reserve(children.size());
    for (const NodeId id : children)
      now.push_back({drawn_.LabelOf(id), ShapeOf(drawn_, id), drawn_.RangeOf(id)});
    for (const Entry& entry : entries) before.push_back({entry.label, ShapeOf(entry), entry.range});
    const std::vector<size_t> partners = AlignDraws(now, before);
    std::vector<bool> is_used(entries.size());
    size_t next = 0;
    for (size_t i = 0; i < children.size(); ++i) {
      if (partners[i] == kUnpaired) {
        AddNewDraw(children[i]);
        continue;
      }
      MatchSibling(children[i], entries, partners[i]);
      is_used[partners[i]] = true;
      next = partners[i] + 1;
    }
    // The next run may draw more, most likely the entries after the last match, so they go first.
    for (size_t i = 0; i < entries.size(); ++i) {
      const size_t place = (next + i) % entries.size();
      if (is_used[place]) continue;
      const auto has_same_label = [&](size_t partner) {
        return partner != kUnpaired && !entries[place].label.empty() &&
               entries[partner].label == entries[place].label;
      };
      LoseUnmatched(entries, place,
                    absl::c_any_of(partners, has_same_label)
                        ? "the text has it more often than the harness draws it"
                        : "the harness no longer draws it");
    }
  }

  // Through wrappers, one entry can be matched with several nested nodes. Its result is compared
  // with that of the outermost node that has one.
  void Match(NodeId id, const Entry& entry) {
    if (!fit_.insertion) fit_.insertion = new_draw_;
    const bool is_outermost = &entry != compared_entry_;
    const bool has_comment = text_.results == Results::kInComments && !entry.comment.empty();
    const bool compares_result =
        is_outermost && (entry.result || has_comment || text_.results == Results::kNamed);
    const std::optional<Literal> result = compares_result ? ResultOf(drawn_, id) : std::nullopt;
    if (result && (entry.result || has_comment)) compared_entry_ = &entry;
    const size_t earlier_losses = fit_.losses.size();
    MatchDraws(id, entry);
    const bool has_draws = fit_.losses.size() == earlier_losses;
    std::string reason = compares_result ? WhyResultDiffers(id, entry, result) : "";
    fit_.score += (has_draws ? 1 : 0) + (entry.result && result && reason.empty() ? 1 : 0);
    if (!reason.empty() || (!has_draws && (entry.result || entry.form == Form::kOption)))
      SuspectOptionsIn(entry);
    if (!reason.empty() && has_draws) Lose(entry, std::move(reason));
    MatchIdentity(id, entry, /*is_lost=*/fit_.losses.size() != earlier_losses);
  }

  // If several nested nodes match the entry, only the innermost one with an identity is compared.
  void MatchIdentity(NodeId id, const Entry& entry, bool is_lost) {
    if (entry.identity.empty() && entry.form == Form::kOption && HasEvidentType(drawn_, id)) {
      // `true` and 1 are interchangeable, except here, where they show which type a variant holds.
      if (is_lost || entry.children.size() != 1 || !entry.children.front().literal) return;
      const Literal& literal = *entry.children.front().literal;
      const bool is_bool = literal == Literal{"true"} || literal == Literal{"false"};
      if (is_bool == (drawn_.TypeOf(id + 1) == "bool")) return;
      SuspectOptionsIn(entry);
      return Lose(entry, Format("{} became the type {}", Abridge(literal), IdentityOf(drawn_, id)));
    }
    if (entry.identity.empty() && (text_.results != Results::kNamed || !IsNameless(entry))) return;
    const std::string identity = IdentityOf(drawn_, id);
    if (identity.empty() && entry.identity != kUnknownIdentity) return;
    if (!identified_.insert(&entry).second) return;
    if (identity == kUnknownIdentity || entry.identity == kUnknownIdentity) {
      if (!fit_.unidentified) fit_.unidentified = path_;
    } else if (identity == entry.identity) {
      fit_.score += kIdentityScore;
    } else {
      SuspectOptionsIn(entry);
      if (is_lost) return;
      if (!entry.identity.empty())
        return Lose(entry, Format("{} became {}", entry.identity, identity));
      Lose(entry,
           Format("only its place is given; if it is the value there now, put `as {}` before it",
                  FormatLiteral({identity, true})));
    }
  }

  // Returns "" if the entry's result matches, or there is nothing to compare.
  std::string WhyResultDiffers(NodeId id, const Entry& entry,
                               const std::optional<Literal>& result) const {
    if (FitsAnyResult(entry)) return "";
    if (!result) {
      // This happens, for example, to a machine's step that is now left out.
      const bool is_unused = entry.result && drawn_.TypeOf(id).empty() && drawn_.IsInsideValue(id);
      return is_unused ? Format("{} is no longer made", Abridge(*entry.result)) : "";
    }
    if (!entry.result && IsSpelledOut(drawn_, id)) return "";
    if (!entry.result && text_.results == Results::kInComments) {
      const std::string_view printed = drawn_.TextOf(id);
      if (PrintsMore(printed, entry.comment)) return "";
      if (StableText(entry.comment) == StableText(FormatComment(printed))) return "";
      return Format("it gives {}, where its comment has {}", Abridge(*result),
                    Abridge(ToLiteral(entry.comment)));
    }
    const std::optional<Literal>& wanted = entry.result ? entry.result : entry.literal;
    if (wanted && IsSameName(*wanted, *result)) return "";
    return Format("{} became {}", wanted ? Abridge(*wanted) : "it", Abridge(*result));
  }

  void MatchDraws(NodeId id, const Entry& entry) {
    const Node& node = tree_[id];
    if (node.kind == Kind::kGroup) return MatchGroup(id, entry);
    if (node.kind == Kind::kElement) return MatchSpan(id, entry.children);
    if (node.kind == Kind::kAlternative && !node.IsListed()) return MatchAlternative(id, entry);
    if (node.kind == Kind::kList && entry.form == Form::kList) return MatchList(id, entry);
    if (entry.children.size() == 1 && entry.form != Form::kList)
      return Match(id, entry.children.front());
    if (node.IsListed() && (entry.literal || entry.form == Form::kListed))
      return MatchListed(id, entry);
    if (!entry.literal || !MatchLiteral(id, entry, *entry.literal)) Mismatch(id, entry);
  }

  void Mismatch(NodeId id, const Entry& entry) {
    const std::string_view type = drawn_.TypeOf(id);
    Lose(entry, Format("{} does not fit {}", entry.literal ? Abridge(*entry.literal) : "it",
                       type.empty() ? "what is drawn now" : Format("the type {}", type)));
    script_.AddBlank(tree_[id], fill_);
  }

  void MatchSpan(NodeId id, std::span<const Entry> entries) {
    const size_t span = script_.Open(tree_[id]);
    MatchChildren(id, entries);
    script_.Close(span);
  }

  // Matches a node that wraps the entry's value, and that the text does not have.
  void MatchWrapper(NodeId id, const Entry& entry) {
    const size_t span = script_.Open(tree_[id]);
    const std::vector<NodeId> children = drawn_.StoredChildren(id);
    auto wrapped = absl::c_find_if(children, [&](NodeId child) {
      return !entry.label.empty() && drawn_.LabelOf(child) == entry.label;
    });
    if (children.size() == 1) wrapped = children.begin();
    if (wrapped == children.end()) {
      wrapped = absl::c_find_if(children, [&](NodeId child) {
        return drawn_.LabelOf(child).empty() && ShapeOf(drawn_, child) == ShapeOf(entry);
      });
    }
    for (auto child = children.begin(); child != children.end(); ++child)
      child == wrapped ? Match(*child, entry) : AddNewDraw(*child);
    if (wrapped == children.end()) Lose(entry, "what is drawn now has no place for it");
    script_.Close(span);
  }

  void MatchGroup(NodeId id, const Entry& entry) {
    const bool has_labels = tree_[id].extent > 0 && !drawn_.LabelOf(id + 1).empty();
    const Entry* first = entry.children.empty() ? nullptr : &entry.children.front();
    if (entry.form == Form::kGroup || entry.form == Form::kItem) {
      if (tree_.HasOneChild(id) && !has_labels && tree_[id + 1].IsSpan() && first != nullptr &&
          !first->label.empty() && !drawn_.TypeOf(id + 1).empty()) {
        return MatchWrapper(id, entry);
      }
      if (has_labels && entry.children.size() == 1 && first->label.empty() &&
          first->form == Form::kGroup) {
        return Match(id, *first);
      }
      return MatchSpan(id, entry.children);
    }
    if (entry.form == Form::kOptional && first != nullptr && ShapeOf(drawn_, id) != Shape::kOption)
      return Match(id, *first);
    if (entry.literal && drawn_.TypeOf(id).ends_with("__int128"))
      return MatchWideInteger(id, entry);
    MatchWrapper(id, entry);
  }

  // A 128-bit integer is drawn as a sign, if its range needs one, and two words that are
  // complemented if it is negative.
  void MatchWideInteger(NodeId id, const Entry& entry) {
    const std::optional<WideNumber> number = ReadWideNumber(entry.literal.value().text);
    const std::vector<NodeId> parts = drawn_.StoredChildren(id);
    if (!number || parts.size() < 2 || parts.size() > 3) return Mismatch(id, entry);
    const uint64_t words[] = {number->is_negative ? 1U : 0U, absl::Uint128High64(number->bits),
                              absl::Uint128Low64(number->bits)};
    const size_t span = script_.Open(tree_[id]);
    for (size_t i = 0; i < parts.size(); ++i)
      script_.Add(WithValue(tree_[parts[i]], words[i + 3 - parts.size()]));
    script_.Close(span);
    if (const auto kept = ReadWideNumber(drawn_.TextOf(id)); kept && kept != number)
      LoseValue(entry, {std::string(drawn_.TextOf(id))});
  }

  void MatchList(NodeId id, const Entry& entry) {
    const std::vector<NodeId> elements = drawn_.StoredChildren(id);
    const size_t span = script_.Open(tree_[id]);
    for (size_t i = 0; i < entry.children.size(); ++i) {
      if (i < elements.size()) {
        MatchSibling(elements[i], entry.children, i);
      } else if (i == elements.size()) {
        SuspectOptionsIn(entry.children[i]);
        LoseUnmatched(entry.children, i,
                      Format("the list now ends after {} of its {}", i,
                             Count(entry.children.size(), "item")));
      } else {
        script_.AddGuess(entry.children[i]);
      }
    }
    script_.Close(span);
    // A failure may have cut a loop or a generator short.
    const bool may_go_on =
        drawn_.TypeOf(id) == kLoopType ? !drawn_.IsInsideValue(id) : FitsAnyResult(entry);
    if (elements.size() > entry.children.size() && !may_go_on)
      Lose(entry, Format("the list is filled up to {}", Count(elements.size(), "item")));
  }

  void MatchAlternative(NodeId id, const Entry& entry) {
    const Node& node = tree_[id];
    const bool is_optional = drawn_.IsOptional(id);
    highest_indices_[&entry] = node.hi;
    // The type of an unfinished draw is unknown.
    const bool is_same_form = entry.form == Form::kOptional
                                  ? is_optional || drawn_.TypeOf(id).empty()
                                  : entry.form == Form::kOption && !is_optional;
    if (!is_same_form && entry.form == Form::kOptional)
      return entry.children.empty() ? Mismatch(id, entry) : Match(id, entry.children.front());
    uint64_t index = is_same_form ? entry.index : is_optional ? 1 : 0;
    if (is_same_form && drawn_.TypeOf(id) == "oneof" && !entry.children.empty()) {
      const std::string_view member = node.extent == 0 ? "" : drawn_.LabelOf(id + 1);
      index = FindByName(node, entry, {entry.children.front().label, true},
                         {std::string(member), true});
    }
    if (index == node.value)
      return is_same_form ? MatchSpan(id, entry.children) : MatchWrapper(id, entry);
    Lose(entry, Format("option {} is no longer drawn", index));
    if (index > node.hi) return script_.AddBlank(node, fill_);
    const size_t span = script_.Open(WithValue(node, index));
    for (const Entry& child : is_same_form ? std::span(entry.children) : std::span(&entry, 1))
      script_.AddGuess(child);
    script_.Close(span);
  }

  // Returns the index with the wanted name, or else the next one whose name is unknown. If there is
  // neither, it returns the entry's own index.
  uint64_t FindByName(const Node& node, const Entry& entry, const Literal& wanted,
                      const Literal& drawn_name) {
    std::map<uint64_t, Literal>& names = text_.known_names[{&entry, node.hi}];
    names[node.value] = drawn_name;
    const uint64_t own = std::min(entry.index, node.hi);
    if (!names.contains(own) || IsSameName(names[own], wanted)) return own;
    for (const auto& [index, name] : names) {
      if (IsSameName(name, wanted)) return index;
    }
    // An edit usually moves a value by a few places, so try the nearest first.
    for (uint64_t distance = 1; distance <= node.hi && names.size() < kMaxNamesTried; ++distance) {
      for (const uint64_t index : {own + distance, own - distance}) {
        if (index <= node.hi && !names.contains(index)) return index;
      }
    }
    return own;
  }

  void MatchListed(NodeId id, const Entry& entry) {
    const Node& node = tree_[id];
    const auto is_unnamed = [&] {
      return drawn_.TextOf(id).empty() || (text_.results == Results::kInComments &&
                                           PrintsMore(drawn_.TextOf(id), entry.literal->text));
    };
    if (!entry.literal || (entry.form == Form::kListed && is_unnamed())) {
      if (entry.index != node.value) Lose(entry, Format("place {} is not listed", entry.index));
      return script_.Add(WithValue(node, std::min(entry.index, node.hi)));
    }
    const Literal name = StableName(ToLiteral(drawn_.TextOf(id)));
    const Literal wanted = StableName(*entry.literal);
    const uint64_t index = HasIdentity(entry) && !IdentityOf(drawn_, id).empty()
                               ? FindByName(node, entry, {wanted.text + entry.identity, true},
                                            {name.text + IdentityOf(drawn_, id), true})
                               : FindByName(node, entry, wanted, name);
    script_.Add(WithValue(node, index));
    if (!IsSameName(name, wanted)) LoseValue(entry, name);
  }

  void LoseValue(const Entry& entry, const Literal& instead) {
    Lose(entry, Format("{} is not possible here, and became {}", Abridge(entry.literal.value()),
                       Abridge(instead)));
  }

  // Returns false, and adds nothing, if the literal is of another kind than the node.
  bool MatchLiteral(NodeId id, const Entry& entry, const Literal& literal) {
    const Node& node = tree_[id];
    if (node.kind == Kind::kString) {
      const bool is_character = !literal.is_string && literal.text.front() == '\'';
      if (!literal.is_string && !is_character) return false;
      const std::string text = is_character ? literal.text.substr(1, 1) : literal.text;
      script_.AddString(node, text);
      if (tree_.TextOf(id) != text) LoseValue(entry, {std::string(tree_.TextOf(id)), true});
      return true;
    }
    if (literal.is_string) return false;
    bool is_kept = false;
    if (const auto whole = ReadWholeNumber(literal.text); whole && node.kind == Kind::kInteger) {
      const absl::int128 nearest =
          std::clamp(*whole, WholeValueOf(node, node.lo), WholeValueOf(node, node.hi));
      script_.Add(WithValue(node, absl::Int128Low64(nearest)));
      is_kept = WholeValueOf(node, node.value) == *whole;
    } else if (const auto real = ReadRealNumber(literal.text); real && node.kind == Kind::kFloat) {
      script_.Add(WithValue(node, NearestFloat(node, *real)));
      // For a float, 0.1 in the text means the float that prints as 0.1.
      std::string spelled = SpellNumber(node, node.value);
      if (std::isfinite(ToDouble(node)) && spelled.ends_with('f')) spelled.pop_back();
      is_kept = std::isnan(*real)
                    ? std::bit_cast<uint64_t>(ToDouble(node)) == std::bit_cast<uint64_t>(*real)
                    : ToDouble(node) == *real || ReadRealNumber(spelled) == real;
    } else {
      return false;
    }
    if (!is_kept) LoseValue(entry, {SpellNumber(node, node.value)});
    return true;
  }

  TextToMatch& text_;
  const LabelledCase drawn_;
  const Tree& tree_ = drawn_.tree();
  Fill fill_;
  ScriptBuilder script_;
  std::string path_;
  Fit fit_;
  const Entry* compared_entry_ = nullptr;
  std::set<const Entry*> identified_;
  std::optional<std::string> new_draw_;
  std::map<const Entry*, uint64_t> highest_indices_;
};

}  // namespace

TextMatch MatchText(TextToMatch& text, const Outcome& outcome, Fill fill) {
  return TextMatcher(text, outcome, fill).Run();
}

}  // namespace confute::internal
