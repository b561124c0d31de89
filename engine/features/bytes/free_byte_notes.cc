// Tests the claim that some bytes of a string can hold anything. It stands until a variant that
// differs only there is a miss.

#include <algorithm>
#include <memory>
#include <utility>

#include "engine/features/bytes/string_variants.h"
#include "engine/mutate/matching.h"
#include "engine/shrink/searches.h"
#include "engine/support/mapping.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxBytesRuledOut = 64;
constexpr int kHintRounds = 8;
constexpr int kMaxHintChain = 4;
constexpr size_t kMaxHintRuns = 400;

class FreeBytes {
 public:
  FreeBytes(StringVariants& variants, std::vector<size_t> candidates)
      : variants_(variants),
        random_(variants.experiments().random()),
        free_(std::move(candidates)) {}

  std::vector<size_t> Run() {
    if (free_.empty()) return {};
    TryEveryValue();
    TryHints();
    RuleOutByKnownMisses();
    if (HasGivenUp()) return {};
    return std::move(free_);
  }

 private:
  bool HasGivenUp() const { return ruled_out_ > kMaxBytesRuledOut || variants_.IsOutOfBudget(); }
  bool IsDone() const { return free_.empty() || HasGivenUp(); }

  // The string, with the first `count` free bytes taken from `source`.
  std::string Blend(std::string_view source, size_t count) const {
    std::string text(variants_.text());
    for (size_t i = 0; i < count; ++i) text[free_[i]] = source[free_[i]];
    return text;
  }

  // Rules out bytes until the rest of `source` makes no difference. Returns whether it did at once.
  bool Test(const std::string& source, Logging logging = Logging::kOff) {
    // A rejected variant counts too, since it hides what the other bytes would have done.
    const auto is_miss = [&](size_t count) {
      return variants_.Run(Blend(source, count), logging) != Effect::kStillFails;
    };
    const size_t before = ruled_out_;
    while (!IsDone() && is_miss(free_.size())) {
      free_.erase(free_.begin() + static_cast<ptrdiff_t>(Bisect(0, free_.size(), is_miss)) - 1);
      ++ruled_out_;
    }
    return ruled_out_ == before;
  }

  // Each byte goes through the alphabet in an order of its own, so that pairs of them vary too.
  void TryEveryValue() {
    std::vector<std::string> orders(free_.size(), variants_.alphabet());
    for (std::string& order : orders) {
      for (size_t i = 1; i < order.size(); ++i) std::swap(order[i], order[random_.UpTo(i)]);
    }
    const std::vector<size_t> positions = free_;
    std::string source(variants_.text());
    for (size_t step = 0; step < variants_.alphabet().size() && !IsDone(); ++step) {
      for (size_t i = 0; i < positions.size(); ++i) source[positions[i]] = orders[i][step];
      Test(source);
    }
    // Parsers treat runs of these specially.
    for (const char byte : std::string_view("\0\x7f\xff 9a", 6)) {
      if (free_.size() > 1 && variants_.alphabet().find(byte) != std::string::npos)
        Test(std::string(source.size(), byte));
    }
  }

  // No random bytes spell a magic value, but the program's comparisons do.
  void TryHints() {
    std::string source(variants_.text());
    for (int round = 0; round < kHintRounds && free_.size() > 1 && !IsDone(); ++round) {
      for (const size_t at : free_) source[at] = random_.Pick(variants_.alphabet());
      FollowHints(source, 0);
    }
  }

  void FollowHints(const std::string& source, int depth) {
    if (!Test(source, Logging::kOn) || depth == kMaxHintChain || IsDone()) return;
    const Experiments& experiments = variants_.experiments();
    const Case recorded = experiments.last_recorded();
    const std::string text(variants_.last_text());
    const auto hints = std::make_unique<HintStack>();
    hints->Clear();
    const HintContext context = {recorded, *counts_, random_, *hints};
    MatchIntegers(experiments.comparisons(), context);
    MatchTexts(experiments.comparisons(), context);
    while (!hints->empty() && hint_runs_ < kMaxHintRuns && !IsDone()) {
      const Hint hint = hints->Pop();
      const std::string_view word = hints->WordOf(hint);
      if (hint.action != Hint::Action::kSplice || hint.node != variants_.id() || hint.padding > 0 ||
          hint.value + word.size() > text.size() || text.size() != variants_.text().size()) {
        continue;
      }
      const std::string hinted =
          Blend(std::string(text).replace(hint.value, word.size(), word), free_.size());
      if (hinted == Blend(text, free_.size())) continue;
      ++hint_runs_;
      FollowHints(hinted, hint.deserves_follow_up ? depth + 1 : kMaxHintChain);
    }
  }

  // The shrinker, the user's corpus and the other tests have run many variants.
  void RuleOutByKnownMisses() {
    std::vector<std::string> misses;
    for (const MissedValue& miss : variants_.experiments().MissedValues(variants_.id())) {
      if (miss.text.size() == variants_.text().size() &&
          Blend(miss.text, free_.size()) == miss.text)
        misses.push_back(miss.text);
    }
    // Under a checksum, these are mostly our own variants before their repair.
    if (!variants_.checksums().empty()) misses.resize(std::min(misses.size(), kMaxBytesRuledOut));
    for (const std::string& miss : misses) Test(miss);
  }

  StringVariants& variants_;
  Random& random_;
  std::vector<size_t> free_;
  size_t ruled_out_ = 0;
  size_t hint_runs_ = 0;
  Mapping<ComparisonCounts> counts_;
};

}  // namespace

std::vector<size_t> FindFreeBytes(StringVariants& variants, std::vector<size_t> candidates) {
  return FreeBytes(variants, std::move(candidates)).Run();
}

}  // namespace confute::internal
