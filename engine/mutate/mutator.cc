#include "engine/mutate/mutator.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/support/bytes.h"

namespace confute::internal {
namespace {

constexpr uint32_t kFullChainLength = 5;  // libFuzzer's default -mutate_depth.
constexpr int kMutationTries = 32;
constexpr size_t kLeastGrowth = 16;
// An entry that is already over the size limit may still grow, on one mutation in this many.
constexpr uint64_t kOvergrowthOdds = 64;

// libFuzzer asks for a crossover half of the time, which is more than it is worth.
constexpr uint64_t kCrossOverOdds = 4;

// Hints get at most one run in this many, after a first burst.
constexpr int64_t kHintCost = 6;
constexpr int64_t kMaxHintCredit = 3000;
constexpr uint32_t kMaxFollowUpDepth = 6;
// After this many runs with no new entry, a mutant is studied now and then: its operands differ
// from any entry's, and may be within reach of an answer. The odds lengthen as time goes by.
constexpr uint64_t kIdleRuns = 1000;
constexpr uint64_t kIdleStudyOdds = 500;
constexpr uint64_t kIdleRunsPerLengthening = 256;

// libFuzzer also keeps a mutant that only reaches the same coverage in fewer bytes.
constexpr double kRewardIfShorter = 0.25;

// Where bytes are exposed, the property may see more than its choices show, such as their size.
constexpr uint64_t kByteMutationOdds = 4;

}  // namespace

Mutator::Mutator(const Property& property)
    : encoder_(CodecOf(property).MakeEncoder()),
      exposes_bytes_(CodecOf(property).exposes_bytes()),
      cross_overs_(CrossOversOfFeatures(property)),
      weights_(property) {
  cross_overs_.push_back(CrossWith);
}

CaseCache::Position Mutator::Remember(uint64_t hash, CaseView view) {
  const Position position = memory_->cache.Add(hash, view);
  memory_->donors.Collect(memory_->cache, position, random_);
  weights_.Consider(view);
  AllowSize(weights_.least_size_limit());
  return position;
}

void Mutator::SetBestCase(const LastRun& last_run) {
  best_case_ = Remember(HashBytes(last_run.input), last_run.recorded);
  best_case_size_ = last_run.input.size();
}

void Mutator::LearnFromLastRun(const LastRun& last_run) {
  if (!pending_.is_pending) [[likely]]
    return;
  const PendingRun pending = std::exchange(pending_, {});
  if (HashBytes(last_run.input) != pending.hash) return;
  HintQueue* const parent = hint_queues_->Find(pending.queue);
  if (pending.probe) {
    if (parent != nullptr && last_run.logged_comparisons)
      hint_queues_->ObserveProbe(memory_->cache, *parent, *pending.probe, random_);
    return;
  }
  const Position position = Remember(pending.hash, last_run.recorded);
  if (pending.hash == base_hash_) {
    base_ = position;
    memory_->cache.Mark(base_, CaseCache::kIsEntry);
  }
  if (!last_run.logged_comparisons) return;
  memory_->cache.Mark(position, CaseCache::kIsStudied);
  memory_->constants.Collect(comparison_log, random_);
  const uint32_t depth = parent == nullptr ? 0 : parent->depth + 1;
  if (parent != nullptr) parent->follow_up = position;
  hint_queues_->SetLenient(idle_runs_ > kIdleRuns);
  hint_queues_->Open(memory_->cache, position, depth, random_);
  base_may_have_hints_ = true;
}

void Mutator::StartChain(std::string_view input, const LastRun& last_run, bool is_last_run) {
  if (last_mutation_ != kRecording) {
    const uint64_t hash = HashBytes(last_run.input);
    recent_mutants_[hash % recent_mutants_.size()] = {hash, last_mutation_,
                                                      last_size_ < base_size_};
    // New coverage ends a chain early, so this case will be asked for.
    if (chain_length_ % kFullChainLength != 0 && memory_->cache.Find(hash) == CaseCache::kNowhere) {
      Remember(hash, last_run.recorded);
    }
  }
  chain_length_ = 0;
  base_hash_ = HashBytes(input);
  base_size_ = input.size();
  base_ = memory_->cache.Find(base_hash_);
  if (!memory_->cache.Has(base_, CaseCache::kIsEntry)) {
    calls_since_growth_ = idle_runs_ = 0;
    if (RecentMutant& recent = recent_mutants_[base_hash_ % recent_mutants_.size()];
        recent.hash == base_hash_) {
      weights_.CountFind(recent.mutation, recent.is_shorter ? kRewardIfShorter : 1);
      recent.hash = 0;
    }
    memory_->cache.Mark(base_, CaseCache::kIsEntry);
  }
  if (base_ == CaseCache::kNowhere && is_last_run) {
    pending_ = {.is_pending = true, .hash = base_hash_};
    LearnFromLastRun(last_run);
  }
  base_needs_study_ = !is_last_run && hint_credit_ > 0 && weights_.IsEnabled(kComparison) &&
                      !memory_->cache.Has(base_, CaseCache::kIsStudied);
  base_may_have_hints_ = true;
}

size_t Mutator::Record(std::string_view input, std::span<char> out) {
  if (std::exchange(base_needs_study_, false))
    hint_credit_ = std::min(hint_credit_, kMaxHintCredit) - kHintCost;
  const size_t size = Emit(input, kRecording, out);
  pending_ = {.is_pending = true, .wants_comparisons = true, .hash = HashBytes({out.data(), size})};
  return size;
}

size_t Mutator::FollowHint(std::span<char> out) {
  while (HintQueue* const queue = hint_queues_->FindWork(base_)) {
    const Hint hint = queue->hints.Pop();
    const std::optional<CaseView> view = memory_->cache.At(queue->position);
    if (!view || (!size_budget_.allows_hints() && size_budget_.IsLarge(*view))) continue;
    const size_t limit =
        queue->may_overgrow && size_budget_.allows_hints()
            ? out.size()
            : std::min(out.size(), std::max(size_limit_, base_size_) + kLeastGrowth);
    Mutant mutant(*view, random_, *memory_, *encoder_, 0, limit);
    if (!ApplyHint(mutant, hint, queue->hints.WordOf(hint))) continue;
    const std::string_view bytes = mutant.Finish();
    if (bytes.empty() || bytes.size() > (hint.action == Hint::Action::kResize ? limit : out.size()))
      continue;
    hint_credit_ -= kHintCost;
    const bool is_probe = hint.action == Hint::Action::kProbe;
    if (is_probe || mutant.is_exploring() ||
        (hint.deserves_follow_up && queue->depth < kMaxFollowUpDepth)) {
      pending_ = {true, true, HashBytes(bytes), queue->position,
                  is_probe ? std::optional(hint) : std::nullopt};
    }
    return Emit(bytes, kComparison, out);
  }
  base_may_have_hints_ = false;
  return 0;
}

// A custom mutator turns libFuzzer's -len_control off, so this takes its place: inputs may grow
// only slowly, and only while the shorter ones find nothing new.
size_t Mutator::SizeLimit(size_t max_size) {
  const auto bits = static_cast<size_t>(std::bit_width(size_limit_));
  if (++calls_since_growth_ > 100 * bits && size_limit_ < kMaxInputBytes) {
    size_limit_ += bits;
    calls_since_growth_ = 0;
  }
  const size_t slack = random_.OneIn(kOvergrowthOdds) ? kLeastGrowth : 0;
  return std::min(max_size, std::max(size_limit_, base_size_ + slack));
}

size_t Mutator::Emit(std::string_view bytes, MutationId mutation, std::span<char> out) {
  last_size_ = std::min(bytes.size(), out.size());
  CopyBytes(out.data(), bytes.data(), last_size_);
  last_mutation_ = mutation;
  ++chain_length_;
  weights_.CountTry(mutation);
  return last_size_;
}

size_t Mutator::MutateCase(CaseView view, size_t input_size, std::span<char> out) {
  size_t limit = std::max(SizeLimit(out.size()), std::min(input_size, out.size()));
  for (int i = 0; i < kMutationTries; ++i) {
    const MutationId id = weights_.Pick(random_);
    Mutant mutant(view, random_, *memory_, *encoder_, limit - std::min(limit, input_size),
                  out.size());
    if (!weights_.mutation(id).apply(mutant)) continue;
    const std::string_view bytes = mutant.Finish();
    if (bytes.size() > limit) {
      // A short input may stand for a long case, whose missing bytes have now been written out.
      Encoder& unchanged = *encoder_;
      unchanged.Start({});
      unchanged.Write(view, 0, view.size());
      if (unchanged.size() > input_size) limit = std::max(limit, unchanged.size() + kLeastGrowth);
      if (bytes.size() > limit) continue;
    }
    if (bytes.size() > out.size()) wanted_size_ = std::max(wanted_size_, bytes.size());
    // An empty result would be taken for a refusal, and a zero byte means the same.
    const size_t size = Emit(bytes.empty() ? std::string_view("\0", 1) : bytes, id, out);
    const bool is_to_study =
        ++idle_runs_ > kIdleRuns && random_.OneIn(kIdleStudyOdds + idle_runs_ / kIdleStudyOdds);
    if (is_to_study || mutant.is_exploring()) {
      pending_ = {true, is_to_study, HashBytes({out.data(), size}), base_};
    }
    return size;
  }
  return 0;
}

// In place of a large entry, which libFuzzer picks as often as any other, however slow it is.
size_t Mutator::MutateSmallEntry(std::span<char> out) {
  const std::optional<CaseView> view = memory_->cache.At(small_base_);
  if (!view) return 0;
  base_size_ = small_base_size_;
  base_needs_study_ = base_may_have_hints_ = false;
  return MutateCase(*view, small_base_size_, out);
}

size_t Mutator::LengthenCase(CaseView view, std::span<char> out) {
  // Exposed bytes get libFuzzer's mutations, which lengthen them.
  if (!weights_.IsEnabled(kLengthen) || weights_.least_size_limit() != 0 || exposes_bytes_ ||
      !size_budget_.allows_mutations()) {
    return 0;
  }
  Mutant mutant(view, random_, *memory_, *encoder_, 0, out.size());
  if (!Lengthen(mutant)) return 0;
  const std::string_view bytes = mutant.Finish();
  if (bytes.size() > out.size()) return 0;
  ++idle_runs_;
  return Emit(bytes, kLengthen, out);
}

size_t Mutator::Mutate(std::string_view input, const LastRun& last_run, std::span<char> out,
                       uint64_t seed) {
  random_ = Random(seed);
  // An engine that mutates in batches asks again without having run the input.
  const bool was_never_run = pending_.is_pending && last_mutation_ == kRecording &&
                             HashBytes(input) == pending_.hash && input != last_run.input;
  LearnFromLastRun(last_run);
  size_budget_.CountRun(last_run.recorded,
                        last_mutation_ == kComparison || last_mutation_ == kRecording);
  if (!size_budget_.allows_mutations() && size_budget_.IsSettled(input)) {
    chain_length_ = 0;
    if (const size_t size = MutateSmallEntry(out)) return size;
  }
  const bool is_last_run = SameBytes(input, last_run.input);
  if (!is_last_run || input.size() != last_size_) StartChain(input, last_run, is_last_run);

  const std::optional<CaseView> view = is_last_run ? last_run.recorded : memory_->cache.At(base_);
  const bool is_large = view && size_budget_.IsLarge(*view);
  if (view && !is_large && !is_last_run) {
    small_base_ = base_;
    small_base_size_ = base_size_;
  }
  if (is_large && !size_budget_.allows_hints()) base_needs_study_ = false;
  if (!was_never_run && (!view || base_needs_study_)) {
    if (const size_t size = Record(input, out)) return size;
  }
  hint_credit_ = std::min(hint_credit_, kMaxHintCredit) + 1;
  size_t size = 0;
  base_may_have_hints_ &= hint_credit_ > 0 && weights_.IsEnabled(kComparison);
  if (base_may_have_hints_) size = FollowHint(out);
  if (size == 0 && is_large && !size_budget_.allows_mutations()) {
    if (!is_last_run && (hint_credit_ > 0 || !size_budget_.allows_hints()))
      size_budget_.Settle(input);
    size = MutateSmallEntry(out);
  }
  if (size == 0 && view && idle_runs_ > kIdleRuns && idle_runs_ % kIdleRunsPerLengthening == 0)
    size = LengthenCase(*view, out);
  if (size == 0 && best_case_ != CaseCache::kNowhere && random_.OneIn(2)) {
    best_case_ = memory_->cache.KeepAlive(best_case_);
    if (const auto best = memory_->cache.At(best_case_))
      size = MutateCase(*best, best_case_size_, out);
  }
  if (size == 0 && view && !(exposes_bytes_ && random_.OneIn(kByteMutationOdds)))
    size = MutateCase(*view, input.size(), out);
  if (size != 0) return size;
  if (exposes_bytes_) out = out.first(SizeLimit(out.size()));
  // Cut to fit, any input is still a valid one.
  size = Emit(input, kRecording, out);
  const size_t mutated = MutateBytes(out, size);
  if (mutated == 0) return size;
  if (exposes_bytes_) last_size_ = mutated;  // The chain goes on from here.
  return mutated;
}

size_t Mutator::CrossOver(std::string_view first, std::string_view second, const LastRun& last_run,
                          std::span<char> out, uint64_t seed) {
  random_ = Random(seed);
  // Only within a chain, so that Mutate sees every chain start, and after any hints.
  if (!random_.OneIn(kCrossOverOdds) || pending_.is_pending || base_may_have_hints_ ||
      !weights_.IsEnabled(kCrossOver) || !SameBytes(first, last_run.input)) {
    return 0;
  }
  const auto is_too_slow = [&](auto part) {
    return !size_budget_.allows_mutations() && size_budget_.IsLarge(part);
  };
  if (is_too_slow(second) || is_too_slow(last_run.recorded)) return 0;
  const std::optional<CaseView> other = memory_->cache.At(memory_->cache.Find(HashBytes(second)));
  if (!other || is_too_slow(*other)) return 0;
  Mutant mutant(last_run.recorded, random_, *memory_, *encoder_, 0, out.size());
  const CrossOverMutation cross = cross_overs_.size() == 1 ? CrossWith : random_.Pick(cross_overs_);
  if (!cross(mutant, *other)) return 0;
  const std::string_view bytes = mutant.Finish();
  if (bytes.size() > SizeLimit(out.size()) || bytes == first) return 0;
  return Emit(bytes, kCrossOver, out);
}

}  // namespace confute::internal
