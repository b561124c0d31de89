// Fuzzes one value of the shrunk case, with the mutator's mutations and hints, and with coverage.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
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

constexpr uint32_t kSeedScales[] = {2, 8, 1, 4, 32, 3};
constexpr size_t kMaxMutantGrowth = 64;
constexpr size_t kMaxHintedGrowth = 8192;
constexpr uint32_t kMaxHintDepth = 6;
// New coverage makes a search at most this many times as long.
constexpr uint32_t kMaxLengthening = 6;
// A constant that is further from a number than this many times its spread is taken for a limit.
constexpr double kReachInSpreads = 4;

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

// Notices a comparison that depends on the value, but that no variant has made go the other way.
// For example, no search finds a string that sscanf accepts, but its result does come near the
// count that the program wants.
class UntakenBranches {
 public:
  // Takes the log of each failing run, starting with that of the shrunk case.
  void Add(const ComparisonLog& log) {
    if (!std::exchange(has_runs_, true)) {
      for (size_t i = 0; i < log.site_count(); ++i) {
        const ComparisonSite& site = log.site(i);
        last_comparison_ = site.address;
        if (site.left_is_constant && site.cases == nullptr) distances_.try_emplace(site.address);
      }
    }
    // The log keeps only some iterations of a loop, and the others may have met the constant.
    std::erase_if(distances_, [&](const auto& entry) {
      const ComparisonSite* site = log.Find(entry.first);
      return site == nullptr || site->count != 1 || DistanceAt(*site) == 0;
    });
    for (auto& [address, range] : distances_) {
      const int64_t distance = DistanceAt(*log.Find(address));
      range = {std::min(range.least, distance), std::max(range.most, distance)};
    }
  }

  // Whether every run compared some changing number with a nearby constant, and none met it.
  bool Exist() const {
    return absl::c_any_of(distances_, [&](const auto& entry) {
      const auto least = static_cast<double>(entry.second.least);
      const auto most = static_cast<double>(entry.second.most);
      // The log does not tell `<`, which has then gone both ways, from `==`, which has not.
      if (least < 0 && most > 0) return entry.first == last_comparison_;
      return std::max(least, -most) <= kReachInSpreads * (most - least);
    });
  }

 private:
  struct Range {
    int64_t least = INT64_MAX;
    int64_t most = INT64_MIN;
  };

  // How far the number lay above the constant.
  static int64_t DistanceAt(const ComparisonSite& site) {
    const Operands operands = site.operands().front();
    return static_cast<int64_t>(SignExtend(operands.right - operands.left, site.width));
  }

  std::map<uintptr_t, Range> distances_;  // By the comparison's address.
  uintptr_t last_comparison_ = 0;
  bool has_runs_ = false;
};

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
    after_ = Encode(
        {tree_.view().nodes.subspan(tree_.After(id)), tree_.view().text, tree_.view().schedule});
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
    ComparisonCounts counts;
    struct {
      HintStack hints;
      LinearSolver solver;
    } levels[kMaxHintDepth + 1];
  };

  bool IsGoingOn() const { return !is_stopped_ && !experiments_.IsOutOfBudget(); }
  uint32_t RunLimit() const { return runs_per_stage_ * std::min(1 + finds_ / 4, kMaxLengthening); }
  uint32_t HintLimit() const { return 2 * RunLimit(); }

  // The part to mutate. Only a native input can be put together from the bytes of its parts.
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
    const Case& variant = experiments_.last_recorded();
    if (id_ != kNoNode && !absl::c_linear_search(NodesContainingChanges(tree_, variant), id_))
      return false;
    is_stopped_ |= !goes_on_(effect);
    if (!experiments_.was_last_new()) return false;
    if (logging == Logging::kOn && effect == Effect::kStillFails)
      branches_.Add(experiments_.comparisons());
    if (MarkNewCounts(experiments_.edges(), seen_.data())) {
      ++finds_;
      AddToPool(variant);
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

  // Runs the edits that the comparisons of `content` suggest. At a depth above 0, `content` has
  // just been run, and its comparisons are still in the log.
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
    const HintContext context = {focus, hint_memory_->counts, random_, hints};
    hints.Clear();
    solver.Plan(log, context);
    MatchIntegers(log, context);
    MatchTexts(log, context);
    while (!hints.empty() && hints_run_ < HintLimit() && IsGoingOn()) {
      const Hint hint = hints.Pop();
      if (!IsAboutValue(hint, content)) continue;
      Mutant mutant(focus, random_, *memory_, *encoder_, 0, focus.text.size() + kMaxHintedGrowth);
      if (!ApplyHint(mutant, hint, hints.WordOf(hint))) continue;
      ++hints_run_;
      const bool is_new = RunMutant(mutant, Logging::kOn);
      const Case& variant = experiments_.last_recorded();
      if (hint.action == Hint::Action::kProbe) {
        // A probe that was run before was not run now, so its comparisons have yet to be logged.
        if (!is_new && IsGoingOn()) experiments_.LogComparisons(variant);
        solver.Observe(hint, log, context);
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
  std::vector<Case> pool_;  // The cases to mutate.
  size_t next_to_hint_ = 1;
  UntakenBranches branches_;
  uint32_t finds_ = 0;  // Runs that reached new coverage.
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
