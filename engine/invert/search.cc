// Finds choices that make a generator give a value, though it cannot be run backwards.
//
// It changes one case step by step, towards the printed value. That alone gets stuck in nested
// values, so it also keeps each part whose text is in the wanted one, and builds larger parts of
// those.

#include <confute/internal/inversion.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "engine/choice/edit.h"
#include "engine/choice/size.h"
#include "engine/choice/transcript.h"
#include "engine/invert/choice_list_supplier.h"
#include "engine/invert/wanted_text.h"
#include "engine/run/execution.h"
#include "engine/support/abridge.h"
#include "engine/support/format.h"
#include "engine/support/mapping.h"

namespace confute::internal {
namespace {

// Work is counted in steps of about a nanosecond, so that a search gives the same result anywhere.
constexpr uint64_t kWorkPerDraw = 2000;
constexpr uint64_t kWorkPerNode = 400;
constexpr uint64_t kMaxSearchWork = 3'000'000'000;
// A search also ends after this much, for each byte of the value, with no progress.
constexpr uint64_t kPatiencePerByte = 12'000'000;
constexpr size_t kMaxPieces = 2000;
constexpr size_t kMaxGapBetweenPieces = 6;

class ChoiceSearch {
 public:
  ChoiceSearch(PrintingGenerator generator, const std::string& wanted)
      : generator_(generator), wanted_(wanted) {}

  std::optional<Case> Run() {
    current_ = Draw({}, Fill::kSimplest);
    const uint64_t patience = kPatiencePerByte * (4 + wanted_.printed().size());
    for (uint32_t least = UINT32_MAX; current_.distance > 0;) {
      if (work_ > std::min(kMaxSearchWork, work_at_progress_ + patience)) return std::nullopt;
      Candidate next = random_.OneIn(3) ? Compose(Draw({}, Fill::kRandom)) : Change(current_);
      // A change of shape often pays only once the values in it have followed.
      for (int steps = random_.OneIn(16) ? 12 : 0; steps > 0 && next.distance >= current_.distance;
           --steps) {
        if (Candidate further = Change(next); further.distance <= next.distance)
          next = std::move(further);
      }
      if (next.distance <= current_.distance || (next.distance <= least + 4 && random_.OneIn(32)))
        current_ = std::move(next);
      if (current_.distance < least) {
        least = current_.distance;
        work_at_progress_ = work_;
      }
    }
    return current_.tree.content();
  }

 private:
  struct Candidate {
    Tree tree = Tree();
    uint32_t distance = UINT32_MAX / 2;
  };
  // A part of some case whose value is found in the wanted text.
  struct Piece {
    Tree tree;
    size_t begin;
    size_t end;
  };

  // Parts with the same key are probably from the same generator.
  static uint64_t KeyOf(const Tree& tree, NodeId id) {
    const auto key = [](const Node& node) {
      return Combine(Combine(node.tag.type, node.site), static_cast<uint64_t>(node.kind));
    };
    return tree[id].kind == Kind::kGroup && tree[id].extent > 0
               ? Combine(key(tree[id]), key(tree[id + 1]))
               : key(tree[id]);
  }

  Candidate Draw(CaseView script, Fill missing) {
    ReplaySupplier supplier(script, {missing,
                                     random_.Next(),
                                     {.scale = 1 + static_cast<uint32_t>(random_.Below(4)),
                                      .favour_simple = random_.OneIn(2)}});
    Chooser chooser(*buffer_, supplier,
                    {.max_length = 64 + 8 * wanted_.printed().size(), .transcript = &*transcript_});
    std::string printed;
    DrawSeparately(chooser, [&] { printed = generator_.draw(generator_.generator, chooser); });
    chooser.CloseUpTo({});
    work_ += kWorkPerDraw + kWorkPerNode * buffer_->node_count;
    if (chooser.status() != DrawStatus::kValid) return {};
    Candidate candidate = {Tree(Case(buffer_->view())), wanted_.DistanceFrom(printed, work_)};
    for (const PrintedValue& value : transcript_->Read())
      KeepIfAPiece(candidate.tree, value.node, value.text);
    if (candidate.tree.size() > 0) KeepIfAPiece(candidate.tree, 0, printed);
    return candidate;
  }

  void KeepIfAPiece(const Tree& tree, NodeId id, std::string_view text) {
    if (text.size() >= 2 && text.starts_with('"') && text.ends_with('"'))
      text = text.substr(1, text.size() - 2);
    const std::string& wanted = wanted_.printed();
    size_t at = wanted.find(text);
    if (at == std::string::npos || text.empty() || seen_pieces_.size() == kMaxPieces ||
        !seen_pieces_.insert(HashBytes(text, KeyOf(tree, id))).second) {
      return;
    }
    const Tree piece{Case(Subtree(tree.view(), id))};
    for (; at != std::string::npos; at = wanted.find(text, at + 1))
      pieces_[KeyOf(tree, id)].push_back({piece, at, at + text.size()});
    work_at_progress_ = work_;
  }

  // Prefers a long piece that starts soon after `position`, if that is not zero.
  const Piece* PickPiece(uint64_t key, size_t position) {
    const auto known = pieces_.find(key);
    if (known == pieces_.end()) return nullptr;
    const Piece* picked = nullptr;
    uint64_t total = 0;
    for (const Piece& piece : known->second) {
      if (position != 0 && piece.begin - position > kMaxGapBetweenPieces) continue;
      const uint64_t weight = 2 + piece.end - piece.begin;
      if (random_.Below(total += weight) < weight) picked = &piece;
    }
    work_ += 4 * known->second.size();
    return picked;
  }

  // Fills one part of a case with pieces that follow each other in the text.
  Candidate Compose(Candidate base) {
    if (base.tree.size() == 0) return base;
    const auto outer = static_cast<NodeId>(random_.OneIn(2) ? 0 : random_.Below(base.tree.size()));
    size_t position = 0;
    // The spans that only wrap the part are passed over.
    NodeId id = outer;
    while (base.tree.HasOneChild(id)) ++id;
    for (++id; id < base.tree.After(outer);) {
      const Piece* const piece =
          random_.OneIn(8) ? nullptr : PickPiece(KeyOf(base.tree, id), position);
      if (piece != nullptr) {
        base.tree = Tree(Graft(base.tree, id, piece->tree.view(), 0));
        position = piece->end;
      }
      id = piece != nullptr ? base.tree.After(id) : id + 1;
    }
    return Draw(base.tree.view(), Fill::kSimplest);
  }

  Candidate Change(const Candidate& base) {
    const Tree& tree = base.tree;
    if (tree.size() == 0) return Draw({}, Fill::kRandom);
    const auto id = static_cast<NodeId>(random_.Below(tree.size()));
    const Node& node = tree[id];
    if (const Piece* const piece = random_.OneIn(3) ? PickPiece(KeyOf(tree, id), 0) : nullptr)
      return Draw(Graft(tree, id, piece->tree.view(), 0), Fill::kSimplest);
    Edit edit(tree);
    if (node.kind == Kind::kString) {
      edit.SetText(id, wanted_.PickString(tree.TextOf(id), random_));
    } else if (node.IsValue() && (!node.IsSpan() || random_.OneIn(2))) {
      edit.Set(id, wanted_.PickNumber(node, random_));
    } else if (node.kind == Kind::kElement && random_.OneIn(2)) {
      random_.OneIn(2) ? edit.Erase(id) : edit.Insert(id, id, tree.After(id));
    } else if (node.kind == Kind::kElement || node.kind == Kind::kEnd) {
      Node element = ListEnd();
      element.kind = Kind::kElement;
      edit.Write(id, id, {&element, 1});
    } else {
      return Wrap(tree, id);
    }
    Candidate changed = Draw(edit.Build(), random_.OneIn(2) ? Fill::kRandom : Fill::kSimplest);
    return random_.OneIn(8) ? Compose(std::move(changed)) : changed;
  }

  // Draws a part again, and mostly puts the old one somewhere within the new.
  Candidate Wrap(const Tree& tree, NodeId id) {
    Candidate fresh = Draw(Edit(tree).Refill(id, Fill::kRandom).Build(), Fill::kSimplest);
    std::vector<NodeId> places;
    for (NodeId inner = id + 1; id < fresh.tree.size() && inner < fresh.tree.After(id); ++inner) {
      if (KeyOf(fresh.tree, inner) == KeyOf(tree, id)) places.push_back(inner);
    }
    if (places.empty() || random_.OneIn(4)) return fresh;
    return Draw(Graft(fresh.tree, random_.Pick(places), tree.view(), id), Fill::kSimplest);
  }

  PrintingGenerator generator_;
  WantedText wanted_;
  Random random_{0};
  Mapping<CaseBuffer> buffer_;
  Mapping<Transcript> transcript_;
  Candidate current_;
  std::map<uint64_t, std::vector<Piece>> pieces_;
  absl::flat_hash_set<uint64_t> seen_pieces_;
  uint64_t work_ = 0;
  uint64_t work_at_progress_ = 0;
};

void ListChoices(CaseView view, ChoiceList& out) {
  for (const Node& node : view.nodes) {
    if (!node.IsChoice() || node.Has(kUnstored)) continue;
    if (node.kind == Kind::kString) {
      out.String(view.TextOf(node));
    } else {
      node.kind == Kind::kFloat ? out.Float(ToDouble(node)) : out.Integer(node.value);
    }
  }
}

}  // namespace

bool SearchForChoices(PrintingGenerator generator, const Printer& wanted, ChoiceList& out) {
  const auto refuse = [&](std::string_view problem) {
    return out.Refuse(
        Format("{} {}; give its generator an inverse, with gen::Map or gen::Invertible",
               AbridgedValue(wanted.text()), problem));
  };
  if (wanted.is_opaque()) return refuse("cannot be printed, and so cannot be searched for");
  if (wanted.text().size() > kMaxSearchedSeedBytes) return refuse("is too long to search for");
  const std::optional<Case> found = ChoiceSearch(generator, wanted.text()).Run();
  if (!found) return refuse("was not found in a search of its generator's values");
  ListChoices(*found, out);
  return true;
}

bool RequireSameValue(PrintingGenerator generator, const Printer& wanted, size_t mark,
                      ChoiceList& out) {
  ChoiceListSupplier supplier(out, mark);
  const Mapping<CaseBuffer> buffer;
  Chooser chooser(*buffer, supplier);
  std::string printed;
  DrawSeparately(chooser, [&] { printed = generator.draw(generator.generator, chooser); });
  return (printed == wanted.text() && supplier.was_followed()) ||
         out.Refuse(Format(
             "{} is not what the function makes of the draws that its inverse gave, which is {}",
             AbridgedValue(wanted.text()), AbridgedValue(printed)));
}

}  // namespace confute::internal
