#include "engine/mutate/mutator.h"

#include <algorithm>
#include <utility>

#include "engine/codec/decoder.h"
#include "engine/mutate/mutations.h"
#include "engine/mutate/run_cost.h"
#include "engine/observe/comparisons.h"
#include "engine/observe/coverage.h"
#include "engine/observe/edge_set.h"

namespace confute::internal {
namespace {

constexpr int kMutationTries = 32;
constexpr double kFarTooSlow = 100;  // Times the usual cost.

// Hints get at most one run in this many, after a first burst.
constexpr int64_t kHintCost = 6;
constexpr int64_t kMaxHintCredit = 3000;
constexpr uint32_t kMaxFollowUpDepth = 6;
// Most hints guess one place among several, so credit that would be lost goes to a second look at
// some of the scheduled entries. These are the odds while edges are found, and once none are.
constexpr uint64_t kSecondLookOdds = 16;
constexpr uint64_t kIdleSecondLookOdds = 2;

// After this many runs with no new entry, a mutant's comparisons are logged now and then. Its
// operands differ from those of the entries, so they may give new hints. This gets rarer over time.
constexpr uint64_t kIdleRuns = 1000;
constexpr uint64_t kIdleLoggingOdds = 500;
constexpr uint64_t kIdleRunsPerLengthening = 256;

// A property that sees its raw input may depend on more than its choices, such as the input's size.
constexpr uint64_t kByteMutationOdds = 8;

}  // namespace

Mutator::Mutator(const Property& property)
    : encoder_(CodecOf(property).MakeEncoder()),
      exposes_bytes_(CodecOf(property).exposes_bytes()),
      takes_any_bytes_(CodecOf(property).takes_any_bytes()),
      weights_(property),
      learners_(LearnersOfFeatures(property)) {
  memory_->learners = learners_;
}

bool Mutator::SelectEntry(uint64_t hash, size_t size) {
  entry_ = {{memory_->cache.Find(hash), size}, hash, /*may_have_hints=*/true};
  if (memory_->cache.Has(entry_.position, CaseCache::kIsEntry)) return false;
  memory_->cache.Mark(entry_.position, CaseCache::kIsEntry);
  growth_limit_.NoteNewEntry();
  idle_runs_ = 0;
  return true;
}

CaseCache::Position Mutator::AddCase(uint64_t hash, CaseView view) {
  const Position position = memory_->cache.Add(hash, view);
  memory_->donors.Collect(memory_->cache, position, random_);
  weights_.Consider(view);
  AllowSize(weights_.least_size_limit());
  return position;
}

bool Mutator::HasFoundNewEdge() { return schedule_.HasNewEdge(EdgeCounters()); }

void Mutator::KeepRun(uint64_t hash, const RecordedRun& run) {
  Position position = memory_->cache.Find(hash);
  if (position == CaseCache::kNowhere) position = AddCase(hash, run.recorded);
  AddEntry(hash, position, run, memory_->cache.At(entry_.position).value_or(CaseView()));
}

// The counters must be those of the entry's run.
void Mutator::AddEntry(uint64_t hash, Position position, const RecordedRun& run, CaseView parent) {
  CaseCache& cache = memory_->cache;
  if (position == CaseCache::kNowhere || cache.Has(position, CaseCache::kWasOffered)) return;
  cache.Mark(position, CaseCache::kWasOffered);
  // Every run sets one of them.
  if (ReachedEdges(ExtraCounters()).size() > 1) cache.Mark(position, CaseCache::kHasExtraCounts);
  cache.RaiseCost(position,
                  std::max(CostFromCounters(run.input.size()), CostFromTime(run.slow_time)));
  const bool has_new_edges =
      schedule_.Offer(cache, position, hash, run.input.size(), EdgeCounters());
  if (IsFarTooSlow(run)) return cache.Mark(position, CaseCache::kWasLogged);
  for (const auto& learner : learners_) learner->AddEntry({run.recorded, parent, has_new_edges});
}

// Such a run gets no hints, repairs or mutants, which would mostly be as slow. Large cases have a
// budget of their own.
bool Mutator::IsFarTooSlow(const RecordedRun& run) const {
  return run.slow_time != Duration() && schedule_.usual_cost() > 0 &&
         static_cast<double>(CostFromTime(run.slow_time)) > kFarTooSlow * schedule_.usual_cost() &&
         !size_budget_.IsLarge(run.recorded);
}

void Mutator::SetBestCase(const RecordedRun& run) {
  best_case_ = {AddCase(HashBytes(run.input), run.recorded), run.input.size()};
}

void Mutator::Learn(const RecordedRun& run, MutationId mutation) {
  size_budget_.CountRun(run.recorded, mutation == kComparison || mutation == kRecording);
  schedule_.CountRun();
  was_last_run_requested_ = false;
  if (request_) [[unlikely]]
    LearnRequestedRun(run);
}

void Mutator::LearnRequestedRun(const RecordedRun& run) {
  const RunRequest request = *std::exchange(request_, std::nullopt);
  if (HashBytes(run.input) != request.hash) return;
  was_last_run_requested_ = true;
  if (request.is_for_learner) return;
  HintQueue* const parent = hint_queues_->Find(request.parent);
  if (!request.probe)
    return LearnCase(request.is_of_entry ? entry_.hash : request.hash, run, parent);
  if (parent != nullptr && run.logged_comparisons)
    hint_queues_->ObserveProbe(memory_->cache, *parent, *request.probe, random_);
}

void Mutator::LearnEntry(const RecordedRun& run) {
  if (entry_.position == CaseCache::kNowhere) LearnCase(entry_.hash, run, /*parent=*/nullptr);
}

void Mutator::LearnCase(uint64_t hash, const RecordedRun& run, HintQueue* parent) {
  const bool is_entry = hash == entry_.hash;
  const Position position = is_entry && memory_->cache.At(entry_.position)
                                ? entry_.position
                                : AddCase(hash, run.recorded);
  if (is_entry) {
    entry_.position = position;
    memory_->cache.Mark(position, CaseCache::kIsEntry);
    AddEntry(hash, position, run, {});
  }
  if (!run.logged_comparisons || IsFarTooSlow(run)) return;
  memory_->cache.RaiseCost(position, CostFromComparisons());
  if (weights_.IsEnabled(kRepair)) {
    for (const auto& learner : learners_) learner->LearnComparisons(run.recorded);
  }
  const bool is_second_look = memory_->cache.Has(position, CaseCache::kWasLogged);
  memory_->cache.Mark(position, CaseCache::kWasLogged);
  memory_->constants.Collect(comparison_log, random_);
  if (parent != nullptr) parent->follow_up = position;
  hint_queues_->SetLenient(idle_runs_ > kIdleRuns || is_second_look);
  hint_queues_->Open(memory_->cache, position, parent == nullptr ? 0 : parent->depth + 1, random_);
  entry_.may_have_hints = true;
}

std::optional<MutatedInput> Mutator::Mutate(const RecordedRun& parent, size_t max_size) {
  if (const auto mutant = FollowHint(max_size)) return mutant;
  // A chain of mutants gets further from its entry, but wastes its runs once one of them is broken.
  const std::optional<CaseView> entry = memory_->cache.At(entry_.position);
  if (entry && !size_budget_.IsLarge(*entry) &&
      (was_last_run_requested_ || IsFarTooSlow(parent) || random_.OneIn(2)))
    return MutateWithoutHints(*entry, entry_.size, max_size);
  return MutateWithoutHints(parent.recorded, parent.input.size(), max_size);
}

std::optional<MutatedInput> Mutator::AskLearners(const RecordedRun& last_run, MutationId mutation,
                                                 size_t max_size) {
  const bool was_requested = was_last_run_requested_ && (mutation == kRepair || mutation == kProbe);
  const Learner::Turn turn = {last_run.recorded, was_requested,
                              last_run.watched_comparisons && !IsFarTooSlow(last_run),
                              weights_.IsEnabled(kProbe), random_};
  for (const auto& learner : learners_) {
    const Learner::Request request = learner->NextCase(turn);
    const auto bytes = request.next == nullptr ? std::nullopt : Encode(*request.next, max_size);
    if (!bytes) continue;
    request_ = {.hash = HashBytes(*bytes), .wants_comparisons = false, .is_for_learner = true};
    return {{*bytes, request.mutation}};
  }
  return std::nullopt;
}

std::optional<MutatedInput> Mutator::MutateScheduledEntry(size_t max_size) {
  const CaseCache& cache = memory_->cache;
  const std::optional<CaseView> picked = cache.At(entry_.position);
  // The engine's pick is kept if it has yet to be seen, if the size budget rations it, or if more
  // than edges speak for it.
  if (!picked || size_budget_.IsLarge(*picked) ||
      cache.Has(entry_.position, CaseCache::kHasExtraCounts) ||
      !schedule_.ShouldReplace(cache.CostOf(entry_.position), random_))
    return std::nullopt;
  const EntrySchedule::Entry* const entry = schedule_.Pick(cache, random_);
  if (entry == nullptr || entry->size > max_size) return std::nullopt;
  const CaseView view = *cache.At(entry->position);
  if (size_budget_.IsLarge(view)) return std::nullopt;
  entry_ = {{entry->position, entry->size}, entry->hash, /*may_have_hints=*/true};

  const bool takes_second_look =
      hint_credit_ >= kMaxHintCredit && hint_queues_->FindNext(entry_.position) == nullptr &&
      random_.OneIn(schedule_.is_finding_edges() ? kSecondLookOdds : kIdleSecondLookOdds);
  if ((takes_second_look || !cache.Has(entry_.position, CaseCache::kWasLogged)) &&
      weights_.IsEnabled(kComparison)) {
    if (const auto bytes = Encode(view, max_size)) {
      request_ = {.hash = HashBytes(*bytes), .wants_comparisons = true, .is_of_entry = true};
      return {{*bytes, kRecording}};
    }
  }
  if (const auto mutant = FollowHint(max_size)) return mutant;
  // The engine's own mutations would take its pick, and not this entry.
  if (const auto mutant = MutateWithoutHints(view, entry_.size, max_size)) return mutant;
  return ApplyRandomMutation(view, entry_.size, max_size);
}

// Engines take an empty result for a refusal.
std::optional<std::string_view> Mutator::Encode(CaseView view, size_t max_size) {
  const std::string_view bytes = Mutant(view, random_, *memory_, *encoder_, 0, max_size).Finish();
  if (bytes.empty() || bytes.size() > max_size) return std::nullopt;
  return bytes;
}

std::optional<MutatedInput> Mutator::MutateEntry(std::string_view input, bool may_request_run,
                                                 size_t max_size) {
  const std::optional<CaseView> view = memory_->cache.At(entry_.position);
  const bool is_large = view && size_budget_.IsLarge(*view);
  if (view && !is_large) small_entry_ = {entry_.position, entry_.size};
  const bool needs_hints = !memory_->cache.Has(entry_.position, CaseCache::kWasLogged) &&
                           weights_.IsEnabled(kComparison) && hint_credit_ > 0 &&
                           (!is_large || size_budget_.allows_hints());
  if (may_request_run && (!view || needs_hints)) {
    if (needs_hints) hint_credit_ = std::min(hint_credit_, kMaxHintCredit) - kHintCost;
    input = input.substr(0, max_size);
    request_ = {HashBytes(input), /*wants_comparisons=*/true};
    return {{input, kRecording}};
  }
  if (!view) return std::nullopt;
  if (const auto mutant = FollowHint(max_size)) return mutant;
  // With no credit, the entry may still have hints that are only waiting for it.
  if (is_large && !size_budget_.allows_mutations() &&
      (hint_credit_ > 0 || !size_budget_.allows_hints())) {
    size_budget_.NoteOutOfHints(input);
  }
  return MutateWithoutHints(*view, input.size(), max_size);
}

// Most calls end here, so this part is kept small enough to inline.
inline std::optional<MutatedInput> Mutator::FollowHint(size_t max_size) {
  hint_credit_ = std::min(hint_credit_, kMaxHintCredit) + 1;
  entry_.may_have_hints &= hint_credit_ > 0 && weights_.IsEnabled(kComparison);
  if (!entry_.may_have_hints) return std::nullopt;
  return ApplyNextHint(max_size);
}

std::optional<MutatedInput> Mutator::ApplyNextHint(size_t max_size) {
  while (HintQueue* const queue = hint_queues_->FindNext(entry_.position)) {
    const Hint hint = queue->hints.Pop();
    const std::optional<CaseView> view = memory_->cache.At(queue->position);
    if (!view || (!size_budget_.allows_hints() && size_budget_.IsLarge(*view))) continue;
    const size_t limit = queue->ignores_growth_limit && size_budget_.allows_hints()
                             ? max_size
                             : std::min(max_size, growth_limit_.ForHint(entry_.size));
    Mutant mutant(*view, random_, *memory_, *encoder_, 0, limit);
    if (!ApplyHint(mutant, hint, queue->hints.WordOf(hint))) continue;
    const std::string_view bytes = mutant.Finish();
    if (bytes.empty() || bytes.size() > (hint.action == Hint::Action::kResize ? limit : max_size))
      continue;
    hint_credit_ -= kHintCost;
    const bool is_probe = hint.action == Hint::Action::kProbe;
    if (is_probe || mutant.has_guessed() ||
        (hint.deserves_follow_up && queue->depth < kMaxFollowUpDepth)) {
      request_ = {HashBytes(bytes), /*wants_comparisons=*/true, queue->position,
                  is_probe ? std::optional(hint) : std::nullopt};
    }
    return {{bytes, kComparison}};
  }
  entry_.may_have_hints = false;
  return std::nullopt;
}

std::optional<MutatedInput> Mutator::MutateWithoutHints(CaseView view, size_t input_size,
                                                        size_t max_size) {
  if (size_budget_.IsTooSlow(view)) {
    if (const auto mutant = MutateSmallEntry(max_size)) return mutant;
  }
  if (idle_runs_ > kIdleRuns && idle_runs_ % kIdleRunsPerLengthening == 0) {
    if (const auto mutant = LengthenCase(view, max_size)) return mutant;
  }
  if (best_case_.position != CaseCache::kNowhere && random_.OneIn(2)) {
    best_case_.position = memory_->cache.KeepAlive(best_case_.position);
    if (const std::optional<CaseView> best = memory_->cache.At(best_case_.position)) {
      if (const auto mutant = ApplyRandomMutation(*best, best_case_.size, max_size)) return mutant;
    }
  }
  if (exposes_bytes_ && random_.OneIn(kByteMutationOdds)) return std::nullopt;
  return ApplyRandomMutation(view, input_size, max_size);
}

std::optional<MutatedInput> Mutator::MutateSmallEntry(size_t max_size) {
  const std::optional<CaseView> view = memory_->cache.At(small_entry_.position);
  if (!view) return std::nullopt;
  entry_.size = small_entry_.size;
  entry_.may_have_hints = false;
  return ApplyRandomMutation(*view, small_entry_.size, max_size);
}

std::optional<MutatedInput> Mutator::ApplyRandomMutation(CaseView view, size_t input_size,
                                                         size_t max_size) {
  size_t limit = std::max(NextSizeLimit(max_size), std::min(input_size, max_size));
  for (int i = 0; i < kMutationTries; ++i) {
    const MutationId id = weights_.Pick(random_);
    Mutant mutant(view, random_, *memory_, *encoder_, limit - std::min(limit, input_size),
                  max_size);
    if (!weights_.mutation(id).apply(mutant)) continue;
    std::string_view bytes = mutant.Finish();
    const size_t size = WithoutSchedule(bytes).size();
    if (size > limit) {
      // A short input may stand for a long case, whose missing bytes have now been written out.
      const size_t full_size = encoder_->Measure(view);
      if (full_size > input_size) limit = std::max(limit, full_size + GrowthLimit::kSlack);
      if (size > limit) continue;
    }
    if (bytes.size() > max_size) wanted_size_ = std::max(wanted_size_, bytes.size());
    // Engines take an empty result for a refusal. A zero byte decodes to the same values.
    bytes = (bytes.empty() ? std::string_view("\0", 1) : bytes).substr(0, max_size);
    const bool wants_comparisons =
        ++idle_runs_ > kIdleRuns && random_.OneIn(kIdleLoggingOdds + idle_runs_ / kIdleLoggingOdds);
    if (wants_comparisons || mutant.has_guessed())
      request_ = {HashBytes(bytes), wants_comparisons, entry_.position};
    return {{bytes, id}};
  }
  return std::nullopt;
}

std::optional<MutatedInput> Mutator::LengthenCase(CaseView view, size_t max_size) {
  // Where bytes are exposed, the engine's own mutations lengthen them.
  if (!weights_.IsEnabled(kLengthen) || weights_.least_size_limit() != 0 || exposes_bytes_ ||
      !size_budget_.allows_mutations()) {
    return std::nullopt;
  }
  Mutant mutant(view, random_, *memory_, *encoder_, 0, max_size);
  if (!Lengthen(mutant)) return std::nullopt;
  const std::string_view bytes = mutant.Finish();
  if (bytes.size() > max_size) return std::nullopt;
  ++idle_runs_;
  return {{bytes, kLengthen}};
}

std::optional<MutatedInput> Mutator::CrossOver(const RecordedRun& parent, std::string_view other,
                                               size_t max_size) {
  // Requested runs and hints come first.
  if (request_ || entry_.may_have_hints || !weights_.IsEnabled(kCrossOver)) return std::nullopt;
  if (IsFarTooSlow(parent) || size_budget_.IsTooSlow(other) ||
      size_budget_.IsTooSlow(parent.recorded))
    return std::nullopt;
  const std::optional<CaseView> donor = memory_->cache.At(memory_->cache.Find(HashBytes(other)));
  if (!donor || size_budget_.IsTooSlow(*donor)) return std::nullopt;
  Mutant mutant(parent.recorded, random_, *memory_, *encoder_, 0, max_size);
  if (!weights_.PickCrossOver(random_)(mutant, *donor)) return std::nullopt;
  const std::string_view bytes = mutant.Finish();
  if (bytes.size() > NextSizeLimit(max_size) || bytes == parent.input) return std::nullopt;
  return {{bytes, kCrossOver}};
}

}  // namespace confute::internal
