#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

#include "absl/algorithm/container.h"
#include "absl/container/inlined_vector.h"
#include "absl/strings/ascii.h"
#include "engine/choice/floats.h"
#include "engine/choice/integers.h"
#include "engine/mutate/list_view.h"
#include "engine/mutate/matching.h"
#include "engine/mutate/prominent_nodes.h"
#include "engine/support/reservoir.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxCandidateNodes = 256;
constexpr size_t kMaxMatches = 4;
// Smaller numbers are found everywhere.
constexpr uint64_t kLeastTelling = 2;
constexpr size_t kMaxPlaces = 6;
constexpr size_t kMaxSwitchCases = 32;
constexpr size_t kMaxSearchedText = 4096;
constexpr uint64_t kMaxElementSize = 256;
// Smaller changes of size are left to the random mutations.
constexpr int64_t kLongStep = 256;
constexpr int64_t kMaxSizeOffset = 64;

uint64_t SwapBytes(uint64_t value, unsigned width) {
  return __builtin_bswap64(value) >> (64 - 8 * width);
}

// The program saw `have` where `want` would have made the operands equal.
struct Replacement {
  uint64_t have;
  uint64_t want;
  unsigned width;
};

class IntegerMatcher {
 public:
  explicit IntegerMatcher(const HintContext& context) : m_(context) {
    candidates_.Clear();
    OfferNodes(m_.view, candidates_, m_.random, [&](NodeId id) {
      const Node& node = m_.view[id];
      const bool is_settable = node.kind == Kind::kAlternative
                                   ? node.Has(kHoldsNothing)
                                   : node.IsValue() || node.kind == Kind::kList;
      if (!is_settable || node.Has(kUnstored)) return;
      if (node.kind == Kind::kString &&
          (cursor_node_ == kNoNode || node.text_size() > m_.view[cursor_node_].text_size()))
        cursor_node_ = id;
      candidates_.Offer({id, node.kind == Kind::kList ? ListView(m_.view, id).size() : 0},
                        m_.random);
    });
  }

  void Match(const ComparisonSite& site) {
    const std::span all = site.operands();
    if (site.cases != nullptr) return MatchSwitch(site, m_.random.Pick(all).right);
    const ComparisonCounts::Level level = m_.counts.Count(site.address, m_.random);
    if (site.left_is_constant) {
      for (size_t i = 0; i < all.size() && level != ComparisonCounts::Level::kStale; ++i) {
        if (!IsRepeat(all, i)) Suggest({all[i].right, all[i].left, site.width}, level);
      }
      return MoveCursor(site);
    }
    // A loop over a table compares with many constants at one address, so each is counted apart.
    for (size_t i = 0; i < all.size(); ++i) {
      if (IsRepeat(all, i)) continue;
      for (const Replacement change : {Replacement{all[i].left, all[i].right, site.width},
                                       Replacement{all[i].right, all[i].left, site.width}}) {
        const bool wants_constant = level != ComparisonCounts::Level::kNew &&
                                    IsChoice(change.have, change.width) &&
                                    !IsChoice(change.want, change.width);
        Suggest(change, wants_constant
                            ? m_.counts.Count(Combine(site.address, change.want), m_.random)
                            : level);
      }
    }
  }

 private:
  struct Candidate {
    NodeId id;
    uint64_t list_size;
  };

  static bool IsRepeat(std::span<const Operands> all, size_t index) {
    return std::find(all.data(), &all[index], all[index]) != &all[index];
  }

  bool IsChoice(uint64_t value, unsigned width) const {
    return std::any_of(candidates_.begin(), candidates_.end(), [&](Candidate candidate) {
      return m_.view[candidate.id].IsWhole() &&
             Truncate(m_.view[candidate.id].value, width) == value;
    });
  }

  void MatchSwitch(const ComparisonSite& site, uint64_t value) {
    const ComparisonCounts::Level level = m_.counts.Count(site.address, m_.random);
    if (level == ComparisonCounts::Level::kStale) return;
    const std::span cases = site.labels();
    const size_t first = cases.size() > kMaxSwitchCases ? m_.random.Below(cases.size()) : 0;
    for (size_t i = 0; i < std::min(cases.size(), kMaxSwitchCases); ++i) {
      const uint64_t want = Truncate(cases[(first + i) % cases.size()], site.width);
      Suggest({Truncate(value, site.width), want, site.width}, level, /*may_be_inequality=*/false);
    }
  }

  void Suggest(Replacement change, ComparisonCounts::Level level, bool may_be_inequality = true) {
    if (level == ComparisonCounts::Level::kStale || candidates_.empty()) return;
    is_new_ = level == ComparisonCounts::Level::kNew;
    // The hook does not say which relation was tested, so `<` and `>` get the neighbours.
    wants_neighbours_ = may_be_inequality && (is_new_ || m_.random.OneIn(2));
    const size_t first = m_.random.Below(candidates_.size());
    size_t matches = 0;
    for (size_t i = 0; i < candidates_.size() && matches < kMaxMatches; ++i) {
      const Candidate candidate = candidates_[(first + i) % candidates_.size()];
      const Kind kind = m_.view[candidate.id].kind;
      matches += kind == Kind::kList     ? SuggestForList(candidate, change)
                 : kind == Kind::kString ? SuggestForString(candidate.id, change)
                 : kind == Kind::kFloat  ? SuggestForFloat(candidate.id, change)
                                         : SuggestForInteger(candidate.id, change);
    }
  }

  // Calls `offer(value, is_exact)` with the exact value last, so that it is tried first.
  template <class Offer>
  void ForWantedValues(Replacement change, Offer offer) const {
    if (wants_neighbours_) {
      offer(Truncate(change.want - 1, change.width), false);
      offer(Truncate(change.want + 1, change.width), false);
    }
    if (change.want != change.have) offer(change.want, true);
  }

  void Push(Hint::Action action, NodeId id, uint64_t value, bool follow) {
    m_.hints.Push({.action = action,
                   .deserves_follow_up = follow && is_new_,
                   .is_urgent = is_new_,
                   .node = id,
                   .value = value},
                  m_.random);
  }

  bool SuggestForInteger(NodeId id, Replacement change) {
    const Node& node = m_.view[id];
    const auto set = [&](uint64_t bits, unsigned width, bool is_exact) {
      const uint64_t extended = node.Has(kSigned) ? SignExtend(bits, width) : bits;
      // A narrow comparison of a wide value may have looked at its low bytes alone.
      const bool was_cut = (node.Has(kSigned) ? SignExtend(node.value, width)
                                              : Truncate(node.value, width)) != node.value;
      const uint64_t patched = node.value - Truncate(node.value, width) + bits;
      const uint64_t value = was_cut || !InRange(node, extended) ? patched : extended;
      if (InRange(node, value) && value != node.value)
        Push(Hint::Action::kSet, id, value, is_exact);
    };
    // Compilers widen comparisons, with or without the sign.
    const bool was_widened = node.width < change.width &&
                             Truncate(node.value, node.width) == change.have && IsNegative(node);
    if (Truncate(node.value, change.width) == change.have || was_widened) {
      const unsigned width = was_widened ? node.width : change.width;
      ForWantedValues(change, [&](uint64_t want, bool is_exact) {
        set(Truncate(want, width), width, is_exact);
      });
      return true;
    }
    const unsigned width = std::min<unsigned>(node.width, change.width);
    if (width == 1 || SwapBytes(node.value, width) != change.have) return false;
    set(SwapBytes(change.want, width), width, true);
    return true;
  }

  // Only integers are traced, so the program converted the float or read its bits.
  bool SuggestForFloat(NodeId id, Replacement change) {
    const Node& node = m_.view[id];
    if (node.width == change.width && node.value == change.have)
      Push(Hint::Action::kSet, id, change.want, true);
    const auto whole = [&](uint64_t bits) {
      return static_cast<double>(static_cast<int64_t>(SignExtend(bits, change.width)));
    };
    if (change.width < 4 || std::trunc(ToDouble(node)) != whole(change.have)) return false;
    Push(Hint::Action::kSet, id, NearestFloat(node, whole(change.want)), true);
    return true;
  }

  void Resize(NodeId id, uint64_t old_size, uint64_t size) {
    const Node& node = m_.view[id];
    if (size != old_size && node.lo <= size && size <= node.hi)
      Push(Hint::Action::kResize, id, size, size > old_size);
  }

  // The operand may be this size plus a header's or another string's, or minus the lower end of a
  // range or a set's duplicates. Growing by the difference of the operands still closes the gap.
  bool SuggestShiftedSize(NodeId id, uint64_t size, Replacement change) {
    if (change.width != 8 || IsChoice(change.have, change.width)) return false;
    const auto have = static_cast<int64_t>(change.have);
    const auto missing = static_cast<int64_t>(change.want - change.have);
    const auto signed_size = static_cast<int64_t>(size);
    const bool is_near = have >= signed_size / 2 && have <= signed_size + kMaxSizeOffset;
    if (missing < (signed_size < kLongStep ? kLongStep : 1) || (have >= 0 && !is_near))
      return false;
    const auto step = static_cast<uint64_t>(missing);
    if (have < 0 && m_.view[id].kind == Kind::kList) {
      for (const uint64_t element_size : {8U, 4U})
        Resize(id, size, size + (0 - change.have) / element_size);
    }
    if (have < 0) Resize(id, size, size - change.have);
    // Some of the new elements will be duplicates too.
    if (have >= 0 && have < signed_size) Resize(id, size, size + 4 * step);
    if (wants_neighbours_) Resize(id, size, size + step + 1);
    Resize(id, size, size + step);
    return true;
  }

  // A vector's size is often compared as a difference of pointers, in bytes.
  bool SuggestForList(Candidate list, Replacement change) {
    const uint64_t size = list.list_size;
    const uint64_t element_size = size == 0 ? 1 : change.have / size;
    if (change.width < 4 || change.have != size * element_size || element_size == 0 ||
        element_size > kMaxElementSize) {
      return SuggestShiftedSize(list.id, size, change);
    }
    if (wants_neighbours_) Resize(list.id, size, change.want / element_size + 1);
    Resize(list.id, size, change.want / element_size);
    return true;
  }

  bool SuggestForString(NodeId id, Replacement change) {
    const uint64_t size = m_.view[id].text_size();
    const bool is_size = change.width >= 4 && size == change.have;
    if (is_size)
      ForWantedValues(change, [&](uint64_t want, bool /*is_exact*/) { Resize(id, size, want); });
    return ReplaceBytes(id, change) || ReplaceDigits(id, change) || is_size ||
           SuggestShiftedSize(id, size, change);
  }

  bool ReplaceBytes(NodeId id, Replacement change) {
    // Bytes are widened before they are compared, so take the narrowest width that holds both.
    const auto fits = [&](uint64_t value, unsigned width) {
      return Truncate(value, width) == value ||
             Truncate(SignExtend(value, width), change.width) == value;
    };
    unsigned width = 1;
    while (width < change.width && !(fits(change.have, width) && fits(change.want, width)))
      width *= 2;
    if (change.width == 8 && width == 1) return false;  // Nearly always a size or an index.
    const auto as_text = [&](const uint64_t& bits) {
      return std::string_view(reinterpret_cast<const char*>(&bits), width);
    };
    const uint64_t want = width == 1 && wants_neighbours_ && !is_new_
                              ? change.want + m_.random.Below(3) - 1
                              : change.want;
    if (width == 1) {
      // The program may have changed the case of a letter.
      const bool is_letter = absl::ascii_isalpha(static_cast<unsigned char>(change.have));
      return Replace(id, as_text(change.have), as_text(want)) ||
             (is_letter && Replace(id, as_text(change.have ^ ('a' ^ 'A')), as_text(want)));
    }
    const auto replace_in_both_orders = [&] {
      const bool is_found = Replace(id, as_text(change.have), as_text(want));
      return Replace(id, as_text(SwapBytes(change.have, width)), as_text(SwapBytes(want, width))) ||
             is_found;
    };
    if (replace_in_both_orders()) return true;
    // Some formats have numbers of three bytes.
    if (width != 4 || (change.have | want) >> 24 != 0) return false;
    width = 3;
    return replace_in_both_orders();
  }

  bool ReplaceDigits(NodeId id, Replacement change) {
    if (change.width < 4) return false;
    std::array<char, 24> have{};
    std::array<char, 24> want{};
    const auto digits = [&](uint64_t bits, std::array<char, 24>& buffer) {
      const auto value = static_cast<int64_t>(SignExtend(bits, change.width));
      return std::string_view(
          buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr);
    };
    // Small numbers turn up everywhere, and other mutations find them.
    return digits(change.want, want).size() > 2 &&
           Replace(id, digits(change.have, have), digits(change.want, want));
  }

  // Parsers mostly read forwards. So where a comparison has found its constant, the operand of the
  // next one is likely to lie soon after.
  void MoveCursor(const ComparisonSite& site) {
    const uint64_t value = site.operands().back().right;
    if (cursor_node_ == kNoNode || site.count > 1 || value != site.kept[0].left ||
        value < kLeastTelling)
      return;
    const std::string_view text = m_.view.TextOf(m_.view[cursor_node_]).substr(0, kMaxSearchedText);
    const auto width = static_cast<unsigned>((std::bit_width(value) + 7) / 8);
    for (const uint64_t bits : {value, SwapBytes(value, width)}) {
      const std::string_view bytes(reinterpret_cast<const char*>(&bits), width);
      const size_t at = std::min(text.find(bytes, cursor_), text.rfind(bytes));
      if (at == std::string_view::npos) continue;
      cursor_ = at + width;
      return;
    }
  }

  // Suggests replacing the likeliest occurrence of `have`, and some random ones.
  bool Replace(NodeId id, std::string_view have, std::string_view want) {
    const std::string_view text = m_.view.TextOf(m_.view[id]).substr(0, kMaxSearchedText);
    const size_t first = text.find(have);
    if (first == std::string_view::npos || have == want) return false;
    const size_t next = id == cursor_node_ ? text.find(have, cursor_) : std::string_view::npos;
    absl::InlinedVector<size_t, kMaxPlaces> places = {next == std::string_view::npos ? first
                                                                                     : next};
    if (is_new_ && places[0] != first) places.push_back(first);
    for (size_t tries = is_new_ ? kMaxPlaces - 2 : 1; tries > 0; --tries) {
      // The newest branch is often taken on the last bytes.
      const size_t span = text.size() - first - 1;
      const size_t at = m_.random.OneIn(2)
                            ? text.find(have, first + 1 + m_.random.UpTo(span))
                            : text.rfind(have, text.size() - m_.random.SmallUpTo(span));
      if (at != std::string_view::npos && !absl::c_linear_search(places, at)) places.push_back(at);
    }
    absl::c_reverse(places);  // The last hint is tried first.
    for (const size_t at : places) {
      PushSplice(m_,
                 {.action = Hint::Action::kSplice,
                  .deserves_follow_up = is_new_ && want.size() > 1,
                  .is_urgent = is_new_,
                  .erased = static_cast<uint16_t>(have.size()),
                  .node = id,
                  .value = at},
                 want);
    }
    return true;
  }

  const HintContext& m_;
  Reservoir<Candidate, kMaxCandidateNodes> candidates_;
  NodeId cursor_node_ = kNoNode;  // The longest string.
  size_t cursor_ = 0;
  bool is_new_ = false;
  bool wants_neighbours_ = false;
};

}  // namespace

void MatchIntegers(const ComparisonLog& log, const HintContext& context) {
  IntegerMatcher matcher(context);
  for (size_t i = 0; i < log.site_count(); ++i) matcher.Match(log.site(i));
}

}  // namespace confute::internal
