#include "engine/features/bytes/size_prober.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "engine/observe/edge_set.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

// A whole number of empty records, for headers of 2, 3, 4, 6 or 12 bytes.
constexpr size_t kProbeGrowth = 12;
constexpr uint8_t kElementSizes[] = {2, 4, 8, 12};
constexpr char kProbeZeros[kProbeGrowth * 12] = {};
constexpr size_t kMaxGuessedBegins = 6;
constexpr uint8_t kMissesToSkip = 2;
constexpr size_t kPlaceContext = 3;

}  // namespace

void SizeProber::Start(const SizedText& text, size_t max_size) {
  text_.Assign(text.text(), max_size);
  text_.CopySizesOf(text);
  probe_ = text_;
  is_text_ = LooksLikeText(text.text());
  step_ = Step::kText;
  at_ = SIZE_MAX;
  candidates_.clear();
}

size_t SizeProber::CountLostEdges(std::span<const uint8_t> counters) const {
  return absl::c_count_if(edges_, [&](uint32_t edge) { return counters[edge] == 0; });
}

uint8_t& SizeProber::MissesAround(size_t at) {
  const size_t begin = at - std::min(at, kPlaceContext);
  const std::string_view around = text_.text().substr(begin, at - begin + 1 + kPlaceContext);
  return misses_[HashBytes(around) % misses_.size()];
}

bool SizeProber::Advance(std::span<const uint8_t> counters) {
  if (step_ == Step::kText) {
    edges_ = ReachedEdges(counters);
    return RaiseNextCandidate();
  }
  const size_t lost = CountLostEdges(counters);
  if (step_ == Step::kRaised) {
    // A guess must bring back over half of what was lost.
    least_lost_ = (lost + 1) / 2;
  } else {
    if (lost < least_lost_) {
      least_lost_ = lost;
      best_guess_ = guesses_.back().size;
    }
    guesses_.pop_back();
  }
  if (least_lost_ > 0 && ExtendNextGuess()) return true;
  if (best_guess_) {
    // A mutant may need the high byte, though it is zero here.
    const auto wider = WiderReadings(text_.text(), *best_guess_);
    text_.Add(wider.empty() ? *best_guess_ : wider.front());
    candidates_.clear();
    MissesAround(at_) = 0;
  }
  return RaiseNextCandidate();
}

bool SizeProber::RaiseNextCandidate() {
  const std::string_view text = text_.text();
  while (candidates_.empty()) {
    if (++at_ >= text.size() || text_.sizes().size() == SizedText::kMaxSizes) return false;
    candidates_ = SizeCandidates(text, at_, is_text_);
    if (candidates_.empty()) continue;
    if (uint8_t& misses = MissesAround(at_); misses < kMissesToSkip && !text_.IsInField(at_)) {
      ++misses;
    } else {
      candidates_.clear();
    }
  }
  SizeField candidate = candidates_.front();
  candidates_.erase(candidates_.begin());

  guesses_.clear();
  best_guess_.reset();
  const auto begins = LikelyBegins(text, candidate, text_.sizes());
  for (size_t i = 0; i < std::min(begins.size(), kMaxGuessedBegins); ++i) {
    candidate.begin = begins[i];
    guesses_.push_back({candidate});
    if (i == 0) guesses_.push_back({candidate, /*repeats_content=*/true});
  }
  if (guesses_.empty()) return RaiseNextCandidate();
  candidate = guesses_.front().size;
  for (const uint8_t unit : kElementSizes) {
    candidate.unit = unit;
    guesses_.push_back({candidate});
  }
  absl::c_reverse(guesses_);

  const Field& field = candidate.field;
  probe_ = text_;
  probe_.Replace(field.range(),
                 Spell(candidate.value + kProbeGrowth, field.encoding, field.width).view());
  step_ = Step::kRaised;
  return true;
}

bool SizeProber::ExtendNextGuess() {
  step_ = Step::kExtended;
  for (; !guesses_.empty(); guesses_.pop_back()) {
    const auto& [size, repeats_content] = guesses_.back();
    probe_ = text_;
    if (probe_.Extend(size, repeats_content
                                ? ByteRange{size.begin, size.end()}.In(text_.text())
                                : std::string_view(kProbeZeros, kProbeGrowth * size.unit))) {
      return true;
    }
  }
  return false;
}

}  // namespace confute::internal
