#include "engine/features/bytes/byte_learner.h"

#include <algorithm>
#include <utility>

#include "engine/features/bytes/bytes.h"
#include "engine/observe/coverage.h"

namespace confute::internal {
namespace {

// These bound the memory, to about 60 MiB.
constexpr size_t kMaxKnownTexts = 2048;
constexpr size_t kMaxLearnedBytes = 16 << 10;
constexpr size_t kMaxLearnedCaseBytes = 4 * kMaxLearnedBytes;
constexpr size_t kMaxUnprobed = 64;

constexpr size_t kMaxLearnedNodes = 1024;
constexpr size_t kMaxStringsPerEntry = 4;
constexpr size_t kLeastProbedBytes = 4;
constexpr int kExampleTries = 4;
constexpr uint64_t kRunsBetweenChecksOfTrials = 4096;

// Probes get up to a tenth of the runs, and a hundredth once they stop finding fields.
constexpr uint64_t kRunsPerProbe = 10;
constexpr uint64_t kRunsPerFruitlessProbe = 100;
constexpr uint64_t kFreeProbes = 3000;  // Once a field has been found.
constexpr uint64_t kFreeFruitlessProbes = 300;

}  // namespace

std::unique_ptr<Learner> MakeByteLearner() { return std::make_unique<ByteLearner>(); }

SizedText* ByteLearner::Find(std::string_view text) {
  if (text.size() > kMaxLearnedBytes) return nullptr;
  const auto found = known_by_hash_.find(HashBytes(text));
  if (found == known_by_hash_.end()) return nullptr;
  SizedText& known = known_[found->second].text;
  return known.size() == text.size() ? &known : nullptr;
}

SizedText& ByteLearner::Remember(const Node& string, std::string_view text, bool is_example) {
  const auto [found, is_new] = known_by_hash_.try_emplace(HashBytes(text), 0);
  if (is_new) {
    // Examples stay for as long as there are other strings to replace.
    do {
      next_known_ =
          known_.size() < kMaxKnownTexts ? known_.size() : (next_known_ + 1) % known_.size();
    } while (next_known_ < known_.size() && known_[next_known_].is_example &&
             examples_.size() < kMaxKnownTexts * 3 / 4);
    found->second = next_known_;
  }
  const size_t index = found->second;
  if (index == known_.size()) {
    known_.emplace_back();
  } else if (is_new) {
    known_by_hash_.erase(HashBytes(known_[index].text.text()));
  }
  Known& known = known_[index];
  if (is_new) {
    if (std::exchange(known.is_example, false)) std::erase(examples_, index);
    known.text.Assign(text);
    known.label = string.tag.label;
  }
  if (is_example && !std::exchange(known.is_example, true)) examples_.push_back(index);
  return known.text;
}

void ByteLearner::SetSizes(const SizedText& text) {
  if (SizedText* const known = Find(text.text())) known->CopySizesOf(text);
  has_sizes_ = true;
}

void ByteLearner::AddEntry(const NewEntry& entry) {
  ++finds_;
  if (repaired_site_ != 0) checksums_.CountFind(repaired_site_);
  const CaseView view = entry.view;
  if (view.text.empty()) return;
  if (entry.has_new_edges) dictionary_.Collect(EdgeCounters());
  if (view.size() > kMaxLearnedNodes) return;
  // A probe needs a copy of the whole case.
  const bool may_probe = view.text.size() <= kMaxLearnedCaseBytes;
  size_t strings = 0;
  for (NodeId id = 0; id < view.size() && strings < kMaxStringsPerEntry; ++id) {
    const Node& node = view[id];
    if (node.kind != Kind::kString || node.text_size() < 2) continue;
    ++strings;
    const bool is_to_probe =
        may_probe && !node.IsSentence() && (entry.has_new_edges || unprobed_.empty());
    if (!is_to_probe && !entry.has_new_edges && !has_sizes_) continue;
    const std::string_view text = view.TextOf(node).substr(0, kMaxLearnedBytes);
    SizedText& known = Remember(node, text, entry.has_new_edges);
    const bool has_parent = id < entry.parent.size() && entry.parent[id].kind == Kind::kString;
    const SizedText* const parent = is_probe_running_ ? &prober_.result()
                                    : has_parent      ? Find(entry.parent.TextOf(entry.parent[id]))
                                                      : nullptr;
    if (parent != nullptr && parent != &known) known.InheritFrom(*parent);
    if (!is_to_probe || text.size() < kLeastProbedBytes || text.size() < node.text_size()) continue;
    unprobed_.push_back({Case(view), id});
    while (unprobed_.size() > kMaxUnprobed) unprobed_.pop_front();
  }
}

void ByteLearner::LearnComparisons(CaseView view) {
  // A repair would take a sentence out of its language.
  if (view.size() <= kMaxLearnedNodes && view.text.size() <= kMaxLearnedCaseBytes &&
      std::none_of(view.nodes.begin(), view.nodes.end(),
                   [](const Node& node) { return node.IsSentence(); }))
    checksums_.FindSuspects(view, comparison_log, runs_);
}

SizedText& ByteLearner::StartEdit(std::string_view text, size_t max_size) {
  edited_.Assign(text, max_size);
  if (!has_sizes_) return edited_;
  if (const SizedText* const known = Find(text)) {
    edited_.CopySizesOf(*known);
    last_edited_ = known;
  } else if (last_edited_ != nullptr) {
    // This is probably a mutant of that one.
    edited_.InheritFrom(*last_edited_);
  }
  return edited_;
}

const SizedText* ByteLearner::PickExample(const Node& string, Random& random) const {
  const Known* example = nullptr;
  for (int i = 0; i < kExampleTries && !examples_.empty(); ++i) {
    example = &known_[random.Pick(examples_)];
    if (example->label == string.tag.label) break;
  }
  return example == nullptr ? nullptr : &example->text;
}

Learner::Request ByteLearner::NextCase(const Turn& turn) {
  if (++runs_ % kRunsBetweenChecksOfTrials == 0) checksums_.EndOldTrials(runs_);
  if (!turn.was_requested) {
    repaired_site_ = 0;
    // A probe that was not run is too long for the engine, and the later ones would be too.
    if (std::exchange(is_probe_running_, false)) probed_.reset();
  }
  if (const Case* const repaired = Repair(turn)) return {repaired, kRepair};
  return {Probe(turn), kProbe};
}

const Case* ByteLearner::Repair(const Turn& turn) {
  const uintptr_t first_site = std::exchange(repaired_site_, 0);
  if (!turn.has_watched_comparisons || turn.recorded.size() > kMaxLearnedNodes) return nullptr;
  if (first_site == 0) {
    repair_.Start();
  } else if (!checksums_.IsConfirmed(repair_.patch().site) && repair_.HasWorked(comparison_log)) {
    checksums_.CountPatch(repair_.patch(), turn.recorded.text.size() + turn.recorded.size(),
                          ReachedEdges(EdgeCounters()) != edges_before_repair_);
    if (checksums_.IsConfirmed(repair_.patch().site)) ProbeAgain();
  }
  const double usual_yield = static_cast<double>(finds_) / static_cast<double>(runs_);
  const Case* const next =
      repair_.Next(turn.recorded, comparison_log, [&](const Mismatch& mismatch) {
        // A repair that has begun is finished, and so is that of a probe.
        return ((first_site != 0 || is_probe_running_) && checksums_.IsConfirmed(mismatch.site)) ||
               (!is_probe_running_ &&
                checksums_.ShouldRepair(mismatch.site, usual_yield, turn.random));
      });
  if (next == nullptr) return nullptr;
  repaired_site_ = first_site != 0 ? first_site : repair_.patch().site;
  if (!checksums_.IsConfirmed(repair_.patch().site))
    edges_before_repair_ = ReachedEdges(EdgeCounters());
  if (is_probe_running_) {
    ++probes_;
  } else {
    checksums_.CountRun(repaired_site_);
  }
  return next;
}

// The probes of the sizes under a checksum have all failed so far.
void ByteLearner::ProbeAgain() {
  prober_.ForgetMisses();
  probes_without_result_ = 0;
  for (; !probed_before_.empty(); probed_before_.pop_front())
    unprobed_.push_back(std::move(probed_before_.front()));
  if (probed_) unprobed_.push_back(*probed_);
}

bool ByteLearner::MayProbe() const {
  return probes_ < runs_ / kRunsPerProbe + (has_sizes_ ? kFreeProbes : 0) &&
         probes_without_result_ < kFreeFruitlessProbes + runs_ / kRunsPerFruitlessProbe;
}

const Case* ByteLearner::Probe(const Turn& turn) {
  if (std::exchange(is_probe_running_, false)) {
    const size_t count = prober_.result().sizes().size();
    if (!prober_.Advance(EdgeCounters())) {
      if (probed_before_.size() < kMaxUnprobed) probed_before_.push_back(*std::move(probed_));
      probed_.reset();
    }
    if (prober_.result().sizes().size() > count) {
      SetSizes(prober_.result());
      probes_without_result_ -= std::min(probes_without_result_, kFreeFruitlessProbes);
    }
  }
  if ((!probed_ && unprobed_.empty()) || !turn.may_probe || !MayProbe()) return nullptr;
  if (!probed_) {
    probed_ = std::move(unprobed_.back());
    unprobed_.pop_back();
    const Node& node = probed_->entry.nodes[probed_->string];
    prober_.Start(Remember(node, CaseView(probed_->entry).TextOf(node), false), node.hi);
  }
  return WriteProbe();
}

const Case* ByteLearner::WriteProbe() {
  ++probes_;
  ++probes_without_result_;
  is_probe_running_ = true;
  probe_ = probed_->entry;
  Node& node = probe_.nodes[probed_->string];
  probe_.StoreText(node, CaseView(probe_).AlphabetOf(node), prober_.probe());
  return &probe_;
}

}  // namespace confute::internal
