#include "engine/mutate/mutator.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "engine/mutate/mutations.h"

namespace confute::internal {
namespace {

constexpr int kMutationTries = 32;
constexpr size_t kLeastGrowth = 16;

// libFuzzer asks for a crossover half of the time, which is more than it is worth.
constexpr uint64_t kCrossOverOdds = 4;

}  // namespace

void Mutator::LearnFrom(const LastRun& last_run, Random& random) {
  if (!awaited_ || HashBytes(last_run.input) != *awaited_) return;
  const CaseCache::Position position = memory_->cache.Add(*awaited_, last_run.recorded);
  memory_->donors.Collect(memory_->cache, position, random);
  awaited_.reset();
}

std::optional<CaseView> Mutator::FindCase(std::string_view input, const LastRun& last_run) const {
  if (input == last_run.input) return last_run.recorded;
  return memory_->cache.At(memory_->cache.Find(HashBytes(input)));
}

size_t Mutator::MutateUnknown(std::string_view input, std::span<char> out) {
  const uint64_t hash = HashBytes(input);
  // An engine that mutates in batches asks again without having run it.
  const bool was_asked_before = awaited_ == hash;
  awaited_ = hash;
  calls_since_news_ = 0;
  const size_t size = Emit(input, out);
  return was_asked_before || size == 0 ? MutateBytes(out, size) : size;
}

// A custom mutator turns libFuzzer's -len_control off, so this takes its place: inputs may grow
// only slowly, and only while the shorter ones find nothing new.
size_t Mutator::SizeLimit(size_t input_size, size_t max_size) {
  const auto bits = static_cast<size_t>(std::bit_width(size_limit_));
  if (++calls_since_news_ > 100 * bits && size_limit_ < kMaxInputBytes) {
    size_limit_ += 2 * bits;
    calls_since_news_ = 0;
  }
  return std::min(max_size, std::max(size_limit_, input_size + kLeastGrowth));
}

size_t Mutator::Emit(std::string_view bytes, std::span<char> out) {
  const size_t size = std::min(bytes.size(), out.size());
  if (size > 0) std::memmove(out.data(), bytes.data(), size);
  return size;
}

size_t Mutator::Mutate(std::string_view input, const LastRun& last_run, std::span<char> out,
                       uint64_t seed) {
  Random random(seed);
  LearnFrom(last_run, random);
  const std::optional<CaseView> view = FindCase(input, last_run);
  if (!view) return MutateUnknown(input, out);

  size_t limit = SizeLimit(input.size(), out.size());
  for (int i = 0; i < kMutationTries; ++i) {
    Mutant mutant(*view, random, *memory_, limit - std::min(limit, input.size()));
    if (!random.Pick(kMutations).apply(mutant)) continue;
    const std::string_view bytes = mutant.Finish();
    if (bytes.size() > limit) {
      // A short input may stand for a long case, whose missing bytes have now been written out.
      Encoder unchanged({});
      unchanged.Write(*view, 0, view->size());
      limit =
          std::max(limit, unchanged.size() > input.size() ? unchanged.size() + kLeastGrowth : 0);
      if (bytes.size() > limit) continue;
    }
    // An empty result would be taken for a refusal, and a zero byte means the same.
    const size_t size = Emit(bytes.empty() ? std::string_view("\0", 1) : bytes, out);
    if (mutant.is_exploring()) awaited_ = HashBytes({out.data(), size});
    return size;
  }
  return MutateBytes(out, Emit(input, out));
}

size_t Mutator::CrossOver(std::string_view first, std::string_view second, const LastRun& last_run,
                          std::span<char> out, uint64_t seed) {
  Random random(seed);
  if (!random.OneIn(kCrossOverOdds)) return 0;
  LearnFrom(last_run, random);
  const std::optional<CaseView> view = FindCase(first, last_run);
  const std::optional<CaseView> other = FindCase(second, last_run);
  if (!view || !other) return 0;
  Mutant mutant(*view, random, *memory_, 0);
  if (!CrossWith(mutant, *other)) return 0;
  const std::string_view bytes = mutant.Finish();
  return bytes.size() > SizeLimit(first.size(), out.size()) || bytes == first ? 0
                                                                              : Emit(bytes, out);
}

}  // namespace confute::internal
