#include <algorithm>

#include "absl/strings/ascii.h"
#include "engine/mutate/matching.h"
#include "engine/mutate/prominent_nodes.h"
#include "engine/support/reservoir.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxCandidateStrings = 64;
constexpr size_t kMaxStringsPerComparison = 3;
constexpr size_t kMaxFoldedSearch = 4096;
constexpr size_t kNearTheEnd = 48;
constexpr size_t kMaxPadding = 64;
constexpr uint64_t kPaddingOdds = 4;

// The program may have compared a copy in one case, so that is the second choice.
size_t FindOperand(std::string_view text, std::string_view operand) {
  if (const size_t at = text.find(operand); at != std::string_view::npos) return at;
  text = text.substr(0, kMaxFoldedSearch);
  const auto found =
      std::search(text.begin(), text.end(), operand.begin(), operand.end(), [](char a, char b) {
        return absl::ascii_tolower(static_cast<unsigned char>(a)) ==
               absl::ascii_tolower(static_cast<unsigned char>(b));
      });
  return found == text.end() ? std::string_view::npos : found - text.begin();
}

class TextMatcher {
 public:
  explicit TextMatcher(const HintContext& context) : m_(context) {
    strings_.Clear();
    OfferNodes(m_.view, strings_, m_.random, [&](NodeId id) {
      if (m_.view[id].kind != Kind::kString || m_.view[id].Has(kUnstored)) return;
      strings_.Offer(id, m_.random);
    });
  }

  void Match(const TextComparison& comparison) {
    if (strings_.empty()) return;
    Suggest(comparison, comparison.left(), comparison.right());
    if (!comparison.is_search) Suggest(comparison, comparison.right(), comparison.left());
  }

 private:
  std::string_view TextOf(NodeId id) const { return m_.view.TextOf(m_.view[id]); }

  bool IsInCase(std::string_view text) const {
    return std::any_of(strings_.begin(), strings_.end(), [&](NodeId id) {
      return FindOperand(TextOf(id), text) != std::string_view::npos;
    });
  }

  void Suggest(const TextComparison& comparison, std::string_view have, std::string_view want) {
    const bool has_match = IsInCase(have);
    // A word that is not in the case is one of the program's constants, so its novelty is counted
    // apart from the site's.
    const bool wants_constant = !IsInCase(want);
    if (!has_match && !wants_constant) return;
    const uint64_t key =
        wants_constant && has_match ? HashBytes(want, comparison.address) : comparison.address;
    const ComparisonCounts::Level level = m_.counts.Count(key, m_.random);
    if (level == ComparisonCounts::Level::kStale) return;

    const size_t first = m_.random.Below(strings_.size());
    for (size_t i = 0, matches = 0; i < strings_.size() && matches < kMaxStringsPerComparison;
         ++i) {
      const NodeId id = strings_[(first + i) % strings_.size()];
      const std::string_view text = TextOf(id);
      // An empty operand matches the end of a string. An operand that is in no string was
      // transformed by the program, perhaps to lower case, so try the word as the whole string.
      const size_t at = !has_match                              ? 0
                        : have.empty() && !comparison.is_search ? text.size()
                                                                : FindOperand(text, have);
      if (at == std::string_view::npos) continue;
      const size_t erased = comparison.is_search ? 0
                            : has_match          ? have.size()
                                                 : std::min<size_t>(text.size(), UINT16_MAX);
      Hint hint = {.action = Hint::Action::kSplice,
                   .deserves_follow_up =
                       level == ComparisonCounts::Level::kNew && has_match && wants_constant,
                   .is_urgent = level == ComparisonCounts::Level::kNew,
                   .erased = static_cast<uint16_t>(erased),
                   .node = id,
                   .value = at};
      PushSplice(m_, hint, want);
      if (comparison.is_search && has_match) {
        // At the end, the needle leaves alone any prefix that the program has already checked.
        hint.value = have.empty() ? text.size() : at + have.size();
        m_.hints.Push(hint, want, m_.random);
      }
      ++matches;
    }
  }

  const HintContext& m_;
  Reservoir<NodeId, kMaxCandidateStrings> strings_;
};

}  // namespace

void PushSplice(const HintContext& context, Hint hint, std::string_view word) {
  const Node& node = context.view[hint.node];
  const bool may_pad = !node.Has(kCharacters) && node.text_size() < node.hi &&
                       hint.value + kNearTheEnd > node.text_size();
  if (may_pad && hint.is_urgent && word.size() > 1) {
    Hint padded = hint;
    padded.padding =
        static_cast<uint8_t>(kMaxPadding / 4 + context.random.UpTo(kMaxPadding * 3 / 4));
    context.hints.Push(padded, word, context.random);
  } else if (may_pad && context.random.OneIn(kPaddingOdds)) {
    hint.padding = static_cast<uint8_t>(1 + context.random.SmallUpTo(kMaxPadding));
  }
  context.hints.Push(hint, word, context.random);
}

void MatchTexts(const ComparisonLog& log, const HintContext& context) {
  if (log.texts().empty()) return;
  TextMatcher matcher(context);
  for (const TextComparison& comparison : log.texts()) matcher.Match(comparison);
}

}  // namespace confute::internal
