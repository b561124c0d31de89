// Mutations of a sentence that put another part of the same symbol in the place of one.

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "engine/features/grammar/grammar.h"
#include "engine/features/grammar/sentence_learner.h"

namespace confute::internal {
namespace {

constexpr int kPartTries = 32;
constexpr uint64_t kMaxDerivedBytes = 127;
constexpr uint32_t kNameBytes = 12;
constexpr size_t kMaxTwins = 8;
constexpr uint64_t kMaxCopies = 64;

// One sentence of a mutant, and its tree as the edits so far have left it.
class SentenceEdit {
 public:
  // Applies `edit`, and now and then some others after it.
  static bool Apply(Mutant& mutant, bool (SentenceEdit::*edit)()) {
    const NodeId id = mutant.Pick(IsSentenceNode);
    if (id == kNoNode) return false;
    SentenceEdit sentence(mutant, id);
    if (!(IsWorthMutating(sentence.tree()) ? (sentence.*edit)() : sentence.DeriveAt(0)))
      return false;
    static constexpr bool (SentenceEdit::*kEdits[])() = {
        &SentenceEdit::Derive, &SentenceEdit::Splice, &SentenceEdit::Insert};
    while (mutant.random().OneIn(3)) (sentence.*mutant.random().Pick(kEdits))();
    return sentence.Write();
  }

  bool Derive() {
    const std::optional<PartId> id = Pick([](const Symbol&) { return true; });
    return id && DeriveAt(*id);
  }

  bool Splice() {
    const std::optional<PartId> id = Pick([](const Symbol&) { return true; });
    const std::optional<PartRef> donor =
        id ? FindDonor(tree()[*id].symbol, /*own_odds=*/4) : std::nullopt;
    return donor && ReplaceWithTwins(*id, Copy(*donor));
  }

  bool Insert() {
    const std::optional<PartId> list = PickList();
    if (!list) return false;
    const Symbol& symbol = grammar_[tree()[*list].symbol];
    const SymbolId item = symbol.productions.front().symbols.front();
    const std::vector<PartId> items = tree().Children(*list);
    if (items.size() >= symbol.max) return false;
    // Later items often use what earlier ones have defined.
    const size_t at = random_.OneIn(2) ? items.size() : random_.UpTo(items.size());
    const Slot slot = tree().SlotOf(*list, items, at, at);
    if (!items.empty() && random_.OneIn(8)) {
      const size_t first = random_.Below(items.size());
      const size_t count =
          1 +
          random_.SmallUpTo(std::min<size_t>(items.size() - first, symbol.max - items.size()) - 1);
      return tree().FindLiteral(*list, tree().After(*list)) == nullptr &&
             Replace(slot, tree().Copy(tree().SlotOf(*list, items, first, first + count)));
    }
    const std::optional<PartRef> donor =
        random_.OneIn(2) ? FindDonor(item, /*own_odds=*/8) : std::nullopt;
    const std::optional<ParseTree> fragment = donor ? Copy(*donor) : DeriveFor(item, slot);
    return fragment && Replace(slot, *fragment);
  }

  bool Drop() {
    const std::optional<PartId> list = PickList();
    if (!list) return false;
    const std::vector<PartId> items = tree().Children(*list);
    const uint32_t least = grammar_[tree()[*list].symbol].min;
    if (items.size() <= least) return false;
    const size_t count = 1 + random_.SmallUpTo(items.size() - least - 1);
    const size_t first = random_.UpTo(items.size() - count);
    return Replace(tree().SlotOf(*list, items, first, first + count), {});
  }

  // Repeats the text between a part and a descendant of the same symbol, or takes it out.
  bool Nest() {
    for (int tries = 0; tries < kPartTries; ++tries) {
      const auto outer = static_cast<PartId>(random_.Below(tree().size()));
      const std::optional<PartId> inner =
          FindOwn(tree()[outer].symbol, outer + 1, tree().After(outer));
      if (!inner || tree()[*inner].size() == tree()[outer].size()) continue;
      if (random_.OneIn(3))
        return Replace(tree().SlotOf(outer), tree().Copy(tree().SlotOf(*inner)));
      const ParseTree whole = tree().Copy(tree().SlotOf(outer));
      PartId place = *inner;
      for (uint64_t left = 1 + random_.SmallUpTo(random_.OneIn(4) ? kMaxCopies : 2);
           left > 0 && Replace(tree().SlotOf(place), whole); --left)
        place += *inner - outer;
      return edited_.has_value();
    }
    return false;
  }

 private:
  SentenceEdit(Mutant& mutant, NodeId id)
      : mutant_(mutant),
        id_(id),
        random_(mutant.random()),
        learner_(mutant.learner<SentenceLearner>()),
        language_(learner_.LanguageOf(mutant[id])),
        grammar_(language_.grammar()),
        original_(learner_.TreeOf(mutant.view(), id)) {}

  const ParseTree& tree() const { return edited_ ? *edited_ : *original_; }
  static ParseTree Copy(PartRef part) { return part.tree->Copy(part.tree->SlotOf(part.id)); }

  // Most parts are tiny, so this often takes the largest of a few.
  template <class Predicate>
  std::optional<PartId> Pick(Predicate suits) {
    std::optional<PartId> picked;
    uint64_t wanted = 1 + (random_.OneIn(2) ? 0 : random_.SmallUpTo(15));
    for (int tries = 0; tries < kPartTries && wanted > 0; ++tries) {
      const auto id = static_cast<PartId>(random_.Below(tree().size()));
      const TreePart& part = tree()[id];
      if (part.IsLiteral() || grammar_[part.symbol].is_fixed || !suits(grammar_[part.symbol]))
        continue;
      if (!picked || part.size() > tree()[*picked].size()) picked = id;
      --wanted;
    }
    return picked;
  }

  std::optional<PartId> PickList() {
    const auto is_list = [](const Symbol& symbol) { return symbol.kind == Symbol::Kind::kRepeat; };
    if (!random_.OneIn(3)) return Pick(is_list);
    // One of the outermost lists holds the statements or records, whose order and mix matter most.
    std::optional<PartId> largest;
    for (PartId id = 0; id < tree().size(); ++id) {
      const TreePart& part = tree()[id];
      if (part.IsLiteral() || !is_list(grammar_[part.symbol]) || grammar_[part.symbol].max < 2)
        continue;
      if (!largest || part.size() >= tree()[*largest].size()) largest = id;
      id += part.extent;
    }
    return largest;
  }

  // A part of this symbol within a range of the sentence itself.
  std::optional<PartId> FindOwn(SymbolId symbol, PartId first, PartId last) {
    if (first == last || symbol == kNoSymbol) return std::nullopt;
    const auto has_symbol = [symbol](const TreePart& part) { return part.symbol == symbol; };
    const TreePart* const parts = tree().parts.data();
    const TreePart* const middle = parts + first + random_.Below(last - first);
    const TreePart* found = std::find_if(middle, parts + last, has_symbol);
    if (found == parts + last &&
        (found = std::find_if(parts + first, middle, has_symbol)) == middle)
      return std::nullopt;
    return static_cast<PartId>(found - parts);
  }

  std::optional<PartRef> FindDonor(SymbolId symbol, uint64_t own_odds) {
    if (const std::optional<PartId> own =
            random_.OneIn(own_odds) ? FindOwn(symbol, 0, tree().size()) : std::nullopt) {
      if (tree().FindLiteral(*own, tree().After(*own)) == nullptr) return PartRef{&tree(), *own};
    }
    const ParseTree* const donor = learner_.PickDonor(mutant_[id_], symbol, random_);
    return donor == nullptr ? std::nullopt : std::optional(PartRef{donor, 0});
  }

  // A new name or value is mostly one that is known to mean something, such as one defined nearby.
  std::optional<ParseTree> DeriveFor(SymbolId symbol, const Slot& slot) {
    const auto find_donor = [this](SymbolId inner) -> std::optional<PartRef> {
      if (grammar_[inner].name.empty() || random_.OneIn(4)) return std::nullopt;
      const std::optional<PartRef> donor = FindDonor(inner, /*own_odds=*/2);
      return donor && ((*donor->tree)[donor->id].size() <= kNameBytes
                           ? grammar_[inner].IsTerminal() || random_.OneIn(2)
                           : random_.OneIn(4))
                 ? donor
                 : std::nullopt;
    };
    DeriveOptions options = {.budget = 1 + random_.SmallUpTo(kMaxDerivedBytes)};
    if (!random_.OneIn(8)) options.find_donor = find_donor;
    return language_.Derive(symbol, tree(), slot, random_, std::move(options));
  }

  bool DeriveAt(PartId id) {
    const std::optional<ParseTree> fragment = DeriveFor(tree()[id].symbol, tree().SlotOf(id));
    return fragment && ReplaceWithTwins(id, *fragment);
  }

  // A name is of no use unless it is changed everywhere, so now and then the parts that equal this
  // one change with it.
  bool ReplaceWithTwins(PartId id, const ParseTree& fragment) {
    const TreePart part = tree()[id];
    if (part.size() == 0 || part.size() > kNameBytes || grammar_[part.symbol].name.empty() ||
        random_.OneIn(2))
      return Replace(tree().SlotOf(id), fragment);
    const auto name_of = [&](PartId at) {
      return absl::StripLeadingAsciiWhitespace({tree().TextOf(at).data(), tree()[at].size()});
    };
    std::vector<PartId> twins;
    for (PartId other = 0; other < tree().size() && twins.size() <= kMaxTwins; ++other) {
      if (tree()[other].symbol != part.symbol || name_of(other) != name_of(id)) continue;
      twins.push_back(other);
      other += tree()[other].extent;
    }
    if (twins.size() > kMaxTwins) twins = {id};
    bool has_changed = false;
    for (; !twins.empty(); twins.pop_back())
      has_changed |= Replace(tree().SlotOf(twins.back()), fragment);
    return has_changed;
  }

  bool Replace(const Slot& slot, const ParseTree& fragment) {
    const size_t size = tree().text.size() + fragment.text.size() - (slot.end - slot.begin);
    if (size > original_->text.size() + mutant_.max_growth()) return false;
    std::optional<ParseTree> result = language_.Replace(tree(), slot, fragment);
    if (!result || result->text == tree().text) return false;
    edited_ = std::move(result);
    return true;
  }

  // Engines cannot be given an empty input, and a text that is cut is no sentence.
  bool Write() {
    const std::string_view held = learner_.Finish(mutant_[id_], *std::move(edited_), random_);
    return held.size() <= std::min<size_t>(mutant_[id_].hi, mutant_.max_size()) &&
           !(Unmarked(held).empty() && mutant_[id_].Has(kTakesRest)) &&
           mutant_.WriteText(id_, held);
  }

  Mutant& mutant_;
  NodeId id_;
  Random& random_;
  SentenceLearner& learner_;
  Language& language_;
  const Grammar& grammar_;
  std::shared_ptr<const ParseTree> original_;
  std::optional<ParseTree> edited_;
};

}  // namespace

bool DerivePart(Mutant& mutant) { return SentenceEdit::Apply(mutant, &SentenceEdit::Derive); }
bool SplicePart(Mutant& mutant) { return SentenceEdit::Apply(mutant, &SentenceEdit::Splice); }
bool InsertItems(Mutant& mutant) { return SentenceEdit::Apply(mutant, &SentenceEdit::Insert); }
bool DropItems(Mutant& mutant) { return SentenceEdit::Apply(mutant, &SentenceEdit::Drop); }
bool NestPart(Mutant& mutant) { return SentenceEdit::Apply(mutant, &SentenceEdit::Nest); }

}  // namespace confute::internal
