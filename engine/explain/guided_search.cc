#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "engine/choice/integers.h"
#include "engine/choice/size.h"
#include "engine/codec/encoder.h"
#include "engine/explain/other_values.h"
#include "engine/explain/variants.h"
#include "engine/mutate/linear_solver.h"
#include "engine/mutate/mutations.h"
#include "engine/observe/comparisons.h"
#include "engine/support/attributes.h"
#include "engine/support/mapping.h"

namespace confute::internal {
namespace {

// A constant that lies further off than this many times the number's spread is taken for a limit.
constexpr double kReachInSpreads = 4;

// Notices a comparison that a value has a say in, and that no variant has yet turned.
//
// No search finds a string that sscanf accepts. Its result does come near the count that is wanted.
class UntakenBranches {
 public:
  // For each failing run, starting with that of the shrunk case.
  void Add(const ComparisonLog& log);

  // Whether every run compared some changing number with a constant within reach, and none met it.
  bool Exist() const;

 private:
  // How far the number lay above the constant.
  struct Gaps {
    int64_t least = INT64_MAX;
    int64_t most = INT64_MIN;
    bool was_closed = false;
  };

  std::map<uintptr_t, Gaps> gaps_;  // By the comparison's address.
  uintptr_t last_comparison_ = 0;
  bool has_runs_ = false;
};

void UntakenBranches::Add(const ComparisonLog& log) {
  if (!std::exchange(has_runs_, true)) {
    for (size_t i = 0; i < log.site_count(); ++i) {
      const ComparisonSite& site = log.site(i);
      last_comparison_ = site.address;
      if (site.left_is_constant && site.cases == nullptr) gaps_.try_emplace(site.address);
    }
  }
  for (auto entry = gaps_.begin(); entry != gaps_.end();) {
    const ComparisonSite* site = log.Find(entry->first);
    // The log keeps only some turns of a loop, so the others may have closed the gap.
    if (site == nullptr || site->count != 1) {
      entry = gaps_.erase(entry);
      continue;
    }
    const Operands operands = site->operands().front();
    const auto gap = static_cast<int64_t>(SignExtend(operands.right - operands.left, site->width));
    Gaps& gaps = (entry++)->second;
    gaps = {std::min(gaps.least, gap), std::max(gaps.most, gap), gaps.was_closed || gap == 0};
  }
}

bool UntakenBranches::Exist() const {
  return std::any_of(gaps_.begin(), gaps_.end(), [&](const auto& entry) {
    const auto& [address, gaps] = entry;
    if (gaps.was_closed) return false;
    // The log does not tell `<`, which has then gone both ways, from `==`, which has not.
    if (gaps.least < 0 && gaps.most > 0) return address == last_comparison_;
    const auto least = static_cast<double>(gaps.least);
    const auto most = static_cast<double>(gaps.most);
    return std::max(least, -most) <= kReachInSpreads * (most - least);
  });
}

constexpr uint32_t kSeedScales[] = {2, 8, 1, 4, 32, 3};
constexpr size_t kMaxMutantGrowth = 64;
constexpr size_t kMaxHintedGrowth = 8192;
constexpr uint32_t kMaxHintDepth = 6;
// New coverage makes a search at most this many times as long.
constexpr uint32_t kMaxLengthening = 6;

// LLVMFuzzerMutate works only while libFuzzer runs.
bool WorksWithoutLibFuzzer(const Mutation& mutation) {
  return mutation.apply != MutateStringBytes && mutation.apply != MutateNumberBytes;
}

// `seen` has a bit for each power of two that an edge's count has reached.
CONFUTE_UNCHECKED bool MarkNewCounts(std::span<const uint8_t> counters, uint8_t* seen) {
  const uint8_t* const counts = counters.data();
  bool is_new = false;
  for (size_t i = 0, size = counters.size(); i < size; ++i) {
    if (counts[i] == 0) continue;
    const uint8_t bit = std::bit_floor(counts[i]);
    is_new |= (seen[i] & bit) == 0;
    seen[i] |= bit;
  }
  return is_new;
}

class GuidedSearch {
 public:
  GuidedSearch(Experiments& experiments, NodeId id, absl::FunctionRef<bool(Effect)> goes_on)
      : experiments_(experiments),
        tree_(experiments.tree()),
        random_(experiments.random()),
        id_(id),
        goes_on_(goes_on),
        runs_per_stage_(experiments.variants_per_claim() / 4),
        mutates_whole_case_(id == kNoNode || experiments.codec().exposes_bytes()),
        encoder_(experiments.codec().MakeEncoder()),
        seen_(experiments.edges().size()) {
    if (mutates_whole_case_) return;
    before_ = Encode({tree_.view().nodes.first(id), tree_.view().text});
    after_ = Encode({tree_.view().nodes.subspan(tree_.After(id)), tree_.view().text});
  }

  SearchEnd Run() {
    AddToPool(tree_.content());
    RunHints(tree_.content(), 0);
    if (id_ != kNoNode) AddRandomSeeds();
    for (uint32_t tries = 0;
         tries < kMaxLengthening * experiments_.variants_per_claim() && IsGoingOn(); ++tries) {
      if (next_to_hint_ < pool_.size() && hints_run_ < HintLimit()) {
        RunHints(Case(pool_[next_to_hint_++]), 0);
      } else if (mutants_run_ < RunLimit()) {
        Mutate();
      }
    }
    if (!IsGoingOn()) return SearchEnd::kStopped;
    return branches_.Exist() ? SearchEnd::kBranchUntaken : SearchEnd::kNothingLeft;
  }

 private:
  struct HintMemory {
    Novelty novelty;
    struct {
      HintStack hints;
      LinearSolver solver;
    } levels[kMaxHintDepth + 1];
  };

  bool IsGoingOn() const { return !is_stopped_ && !experiments_.IsOutOfBudget(); }
  uint32_t RunLimit() const { return runs_per_stage_ * std::min(1 + finds_ / 4, kMaxLengthening); }
  uint32_t HintLimit() const { return 2 * RunLimit(); }

  // Only native inputs can be put together from parts.
  CaseView Focus(CaseView view) const { return mutates_whole_case_ ? view : Subtree(view, id_); }

  void AddToPool(const Case& content) {
    pool_.push_back(content);
    const CaseView focus = Focus(content);
    memory_->donors.Collect(memory_->cache, memory_->cache.Add(Hash(focus), focus), random_);
  }

  void AddRandomSeeds() {
    for (uint32_t i = 0; i < std::max(runs_per_stage_ / 6, 2U) && IsGoingOn(); ++i) {
      const uint32_t scale = kSeedScales[i % std::size(kSeedScales)];
      const Case script = Edit(tree_).Refill(id_, Fill::kRandom).Build();
      const size_t known = pool_.size();
      if (Evaluate(experiments_.Run(script, scale, Logging::kOn), Logging::kOn) &&
          pool_.size() == known) {
        AddToPool(experiments_.last_recorded());
      }
    }
    finds_ = 0;
  }

  // Returns whether the last run was a new one, that changed nothing but the value.
  bool Evaluate(Effect effect, Logging logging) {
    if (effect == Effect::kInvalid) return false;
    if (id_ != kNoNode) {
      const Case& variant = experiments_.last_recorded();
      const std::vector<NodeId> holders = NodesContainingChanges(tree_, variant);
      if (std::find(holders.begin(), holders.end(), id_) == holders.end()) return false;
    }
    is_stopped_ |= !goes_on_(effect);
    if (!experiments_.was_last_new()) return false;
    if (logging == Logging::kOn && effect == Effect::kStillFails)
      branches_.Add(experiments_.comparisons());
    if (MarkNewCounts(experiments_.edges(), seen_.data())) {
      ++finds_;
      AddToPool(experiments_.last_recorded());
    }
    return true;
  }

  bool RunMutant(Mutant& mutant, Logging logging) {
    const std::string input = before_ + std::string(mutant.Finish()) + after_;
    return Evaluate(experiments_.RunInput(input, logging), logging);
  }

  void Mutate() {
    const Mutation& mutation = kMutations[random_.Below(std::size(kMutations))];
    if (!WorksWithoutLibFuzzer(mutation)) return;
    Mutant mutant(Focus(pool_[random_.Below(pool_.size())]), random_, *memory_, *encoder_,
                  kMaxMutantGrowth, kMaxInputBytes);
    if (!mutation.apply(mutant)) return;
    ++mutants_run_;
    RunMutant(mutant, Logging::kOff);
  }

  // Below the first level, the log is that of the run that has just made `content`.
  void RunHints(const Case& content, uint32_t depth) {
    if (seen_.empty()) return;
    const ComparisonLog& log = experiments_.comparisons();
    if (depth == 0) {
      ++hints_run_;
      if (experiments_.LogComparisons(content)) branches_.Add(log);
    }
    memory_->constants.Collect(log, random_);
    auto& [hints, solver] = hint_memory_->levels[depth];
    const CaseView focus = Focus(content);
    const Matching matching = {focus, hint_memory_->novelty, random_, hints};
    hints.Clear();
    solver.Plan(log, matching);
    MatchIntegers(log, matching);
    MatchTexts(log, matching);
    while (!hints.empty() && hints_run_ < HintLimit() && IsGoingOn()) {
      const Hint hint = hints.Pop();
      if (!IsAboutValue(hint, content)) continue;
      Mutant mutant(focus, random_, *memory_, *encoder_, 0, focus.text.size() + kMaxHintedGrowth);
      if (!ApplyHint(mutant, hint, hints.WordOf(hint))) continue;
      ++hints_run_;
      const bool is_new = RunMutant(mutant, Logging::kOn);
      const Case& variant = experiments_.last_recorded();
      if (hint.action == Hint::Action::kProbe) {
        // A small step is likely to have been run before, with no log.
        if (!is_new && IsGoingOn()) experiments_.LogComparisons(variant);
        solver.Observe(hint, log, matching);
      } else if (is_new && hint.deserves_follow_up && depth < kMaxHintDepth) {
        RunHints(Case(variant), depth + 1);
      }
    }
  }

  bool IsAboutValue(const Hint& hint, CaseView view) const {
    if (id_ == kNoNode || !mutates_whole_case_) return true;
    const NodeId node = hint.node == kNoNode ? hint.direction.first : hint.node;
    return id_ <= node && node < view.After(id_);
  }

  Experiments& experiments_;
  const Tree& tree_;
  Random& random_;
  NodeId id_;
  absl::FunctionRef<bool(Effect)> goes_on_;
  uint32_t runs_per_stage_;
  bool mutates_whole_case_;
  std::unique_ptr<Encoder> encoder_;
  std::string before_;  // The bytes of the rest of the case.
  std::string after_;
  Mapping<MutatorMemory> memory_;
  Mapping<HintMemory> hint_memory_;
  std::vector<uint8_t> seen_;
  std::vector<Case> pool_;
  size_t next_to_hint_ = 1;
  UntakenBranches branches_;
  uint32_t finds_ = 0;
  uint32_t hints_run_ = 0;
  uint32_t mutants_run_ = 0;
  bool is_stopped_ = false;
};

}  // namespace

SearchEnd SearchWithin(Experiments& experiments, NodeId id,
                       absl::FunctionRef<bool(Effect effect)> goes_on) {
  return GuidedSearch(experiments, id, goes_on).Run();
}

}  // namespace confute::internal
