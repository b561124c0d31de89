// Finds the rules in a failing sentence whose text does not matter, by deriving others in their
// place.

#include <algorithm>
#include <deque>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "engine/explain/experiments.h"
#include "engine/explain/other_values.h"
#include "engine/features/grammar/grammar.h"
#include "engine/grammar/sentences.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxPartsToVary = 400;
constexpr size_t kVariantBudgets[] = {2, 8, 1, 32, 4, 100, 500};
constexpr uint32_t kMaxProductionsToTry = 256;
constexpr size_t kMaxBorrowedParts = 300;
// With fewer other texts than this, "any" would say more than was seen.
constexpr size_t kLeastVariants = 2;

class PatternFinder {
 public:
  PatternFinder(Experiments& experiments, NodeId id, const LoadedGrammar& grammar)
      : experiments_(experiments),
        id_(id),
        language_(grammar),
        grammar_(grammar.grammar),
        tree_(language_.Parse(Unmarked(experiments.tree().TextOf(id)))),
        compared_(ComparedTexts(experiments, id)) {}

  // The parts of a free part need no test. The whole was tested as a value.
  std::optional<SentencePattern> Run() {
    const std::vector<PartId> outermost = tree_.Children(0);
    std::deque<PartId> pending(outermost.begin(), outermost.end());
    for (size_t varied = 0; !pending.empty() && varied < kMaxPartsToVary && !IsOutOfBudget();
         pending.pop_front()) {
      const PartId id = pending.front();
      if (tree_[id].size() == 0 || tree_[id].IsLiteral()) continue;
      const Symbol& symbol = grammar_[tree_[id].symbol];
      if (symbol.is_fixed) continue;
      varied += symbol.name.empty() ? 0 : 1;
      if (!symbol.name.empty() && IsFree(id)) {
        free_.insert(std::upper_bound(free_.begin(), free_.end(), id), id);
        continue;
      }
      for (const PartId child : tree_.Children(id)) pending.push_back(child);
    }
    // A run that was made for a later part may refute an earlier one.
    std::erase_if(free_,
                  [&](PartId id) { return IsRefutedByAMiss(id) || IsRefutedByPartsOfMisses(id); });
    return free_.empty() ? std::nullopt : std::optional(ToPattern());
  }

 private:
  bool IsOutOfBudget() const { return experiments_.IsOutOfBudget(0.75); }

  // The tree of another text, if that differs only in what this part derives.
  std::optional<ParseTree> AsVariantOf(PartId id, std::string_view text) {
    const std::string_view before = std::string_view(tree_.text).substr(0, tree_[id].begin);
    const std::string_view after = std::string_view(tree_.text).substr(tree_[id].end);
    if (text.size() < before.size() + after.size() || !text.starts_with(before) ||
        !text.ends_with(after))
      return std::nullopt;
    return language_.Rewrite(
        tree_, id, text.substr(before.size(), text.size() - before.size() - after.size()));
  }

  bool IsRefutedByAMiss(PartId id) {
    const std::span misses = experiments_.MissedValues(id_);
    return std::any_of(misses.begin(), misses.end(), [&](const MissedValue& miss) {
      return AsVariantOf(id, Unmarked(miss.text)).has_value();
    });
  }

  // What made one part pass may do so in another, such as a number that is out of range.
  bool IsRefutedByPartsOfMisses(PartId id) {
    absl::flat_hash_set<uint64_t> tried = {HashBytes(tree_.text)};
    for (const ParseTree& miss : misses_) {
      for (PartId from = 0; from < miss.size(); ++from) {
        for (PartId to = id; to < tree_.After(id) && tried.size() <= kMaxBorrowedParts; ++to) {
          if (miss[from].symbol != tree_[to].symbol || miss[from].IsLiteral() ||
              grammar_[miss[from].symbol].name.empty())
            continue;
          const std::optional<ParseTree> variant =
              language_.Replace(tree_, tree_.SlotOf(to), miss.Copy(miss.SlotOf(from)));
          if (variant && tried.insert(HashBytes(variant->text)).second &&
              RunVariant(*variant) == Effect::kMiss)
            return true;
        }
      }
    }
    return false;
  }

  Effect RunVariant(const ParseTree& variant) {
    return experiments_.Run(Edit(experiments_.tree()).SetText(id_, ToHeldText(variant)));
  }

  std::optional<ParseTree> Vary(const ParseTree& tree, PartId id, DeriveOptions options) {
    const std::optional<ParseTree> fragment = language_.Derive(
        tree[id].symbol, tree, tree.SlotOf(id), experiments_.random(), std::move(options));
    return fragment ? language_.Replace(tree, tree.SlotOf(id), *fragment) : std::nullopt;
  }

  // Later parts go first, so that the ids of the others stay as they are.
  std::optional<ParseTree> VaryWithFreeParts(PartId id, size_t budget) {
    std::vector<PartId> parts = free_;
    parts.insert(std::upper_bound(parts.begin(), parts.end(), id), id);
    std::optional<ParseTree> variant = tree_;
    for (auto part = parts.rbegin(); part != parts.rend() && variant; ++part)
      variant = Vary(*variant, *part, {.budget = budget});
    return variant;
  }

  bool IsFree(PartId id) {
    absl::flat_hash_set<uint64_t> failing;
    uint32_t invalid = 0;
    const auto still_fails = [&](const std::optional<ParseTree>& variant) {
      if (!variant || variant->text == tree_.text) return true;
      const Effect effect = RunVariant(*variant);
      // A miss that follows several failures has a rare cause, which other parts may have hidden.
      if (effect == Effect::kMiss)
        misses_.insert(failing.size() < kLeastVariants ? misses_.end() : misses_.begin(), *variant);
      if (effect == Effect::kStillFails) failing.insert(HashBytes(variant->text));
      invalid += effect == Effect::kInvalid ? 1 : 0;
      return effect != Effect::kMiss && !IsOutOfBudget();
    };
    if (IsRefutedByAMiss(id) || !still_fails(Vary(tree_, id, {}))) return false;
    for (const std::string& text : compared_) {
      if (!still_fails(AsVariantOf(id, Unmarked(text)))) return false;
    }
    const Symbol& symbol = grammar_[tree_[id].symbol];
    for (uint32_t i = 0;
         i < symbol.productions.size() && i < kMaxProductionsToTry && !symbol.IsTerminal(); ++i) {
      if (symbol.productions[i].shortest.exists() &&
          !still_fails(Vary(tree_, id, {.production = i})))
        return false;
    }
    // If the failure needs two parts to differ, only the other one passes.
    for (PartId other = 0; other < tree_.size(); ++other) {
      if (tree_[other].symbol != tree_[id].symbol || (other <= id && tree_.After(other) > id))
        continue;
      if (!still_fails(language_.Replace(tree_, tree_.SlotOf(id), tree_.Copy(tree_.SlotOf(other)))))
        return false;
    }
    for (uint32_t i = 0; i < experiments_.variants_per_claim(); ++i) {
      if (!still_fails(
              Vary(tree_, id, {.budget = kVariantBudgets[i % std::size(kVariantBudgets)]})))
        return false;
    }
    if (failing.size() < kLeastVariants || invalid > 9 * failing.size()) return false;
    for (uint32_t i = 0; i < experiments_.variants_per_claim() && !free_.empty(); ++i) {
      if (!still_fails(VaryWithFreeParts(id, kVariantBudgets[i % std::size(kVariantBudgets)])))
        return false;
    }
    return true;
  }

  SentencePattern ToPattern() {
    SentencePattern pattern;
    uint32_t copied = 0;
    for (const PartId id : free_) {
      const FreePart part = {grammar_[tree_[id].symbol].name,
                             {language_.StartOfContent(tree_, id), tree_[id].end}};
      pattern.text +=
          Format("{}<any {}>", tree_.text.substr(copied, part.span.begin - copied), part.rule);
      pattern.parts.push_back(part);
      copied = part.span.end;
    }
    pattern.text += tree_.text.substr(copied);
    return pattern;
  }

  Experiments& experiments_;
  NodeId id_;
  Language language_;
  const Grammar& grammar_;
  const ParseTree tree_;
  const std::vector<std::string> compared_;
  std::vector<PartId> free_;  // In order.
  std::vector<ParseTree> misses_;
};

}  // namespace

std::optional<SentencePattern> FindPattern(Experiments& experiments, NodeId sentence) {
  const LoadedGrammar* const grammar =
      FindOrLoadGrammar(experiments.tree()[sentence].site, experiments.definitions());
  if (grammar == nullptr) return std::nullopt;
  std::optional<SentencePattern> pattern = PatternFinder(experiments, sentence, *grammar).Run();
  // If no miss is known at all, misses are hard to find, and a search without one proves little.
  return experiments.knows_a_miss() ? pattern : std::nullopt;
}

}  // namespace confute::internal
