#include "engine/features/adopted/provider_codec.h"

#include <algorithm>
#include <map>

#include "engine/features/adopted/provider_encoder.h"
#include "engine/features/adopted/provider_layout.h"
#include "engine/features/adopted/provider_text.h"

namespace confute::internal {
namespace {

using CallPair = std::pair<uint32_t, uint32_t>;

std::multimap<CallPair, const Node*> ValuesByCalls(CaseView view) {
  std::multimap<CallPair, const Node*> values;
  uint32_t previous = 0;
  for (const Node& node : view.nodes) {
    if (!node.IsValue()) continue;
    // A loop's flag may come after any call, so its predecessor is ignored.
    const bool is_flag = node.IsWhole() && node.hi == 1;
    values.emplace(CallPair(is_flag ? 0 : previous, node.tag.label), &node);
    previous = node.tag.label;
  }
  return values;
}

bool IsSubsequence(std::string_view part, std::string_view whole) {
  for (const char c : whole) {
    if (part.starts_with(c)) part.remove_prefix(1);
  }
  return part.empty();
}

class FuzzedDataProviderCodec final : public Codec {
 public:
  std::unique_ptr<Encoder> MakeEncoder() const override {
    return std::make_unique<ProviderEncoder>();
  }
  bool exposes_bytes() const override { return true; }
  std::optional<std::string_view> unread_label() const override {
    return NameOfRawPart(Placement::kUnread);
  }

  bool MakesTheSameDraws(CaseView a, CaseView b) const override {
    const auto is_unread = [](const Node& node) { return PlacementOf(node) == Placement::kUnread; };
    const auto same_label = [](const Node& x, const Node& y) { return x.tag.label == y.tag.label; };
    return std::equal(a.nodes.begin(), std::find_if(a.nodes.begin(), a.nodes.end(), is_unread),
                      b.nodes.begin(), std::find_if(b.nodes.begin(), b.nodes.end(), is_unread),
                      same_label);
  }

  // A deleted number comes back as zero, and later values move up into other places. So each value
  // of `after` must have been in `before` too, at the same call and after the same call. A string
  // may have lost bytes, unless the harness asked for a fixed number of them.
  bool OnlyDeletes(CaseView before, CaseView after) const override {
    const auto originals = ValuesByCalls(before);
    const auto is_kept = [&](const std::pair<const CallPair, const Node*>& value) {
      const Node& node = *value.second;
      const auto [first, last] = originals.equal_range(value.first);
      return std::any_of(first, last, [&](const auto& original) {
        if (node.kind != Kind::kString) return node.value == original.second->value;
        const std::string_view text = before.TextOf(*original.second);
        return IsShortRead(node) ? after.TextOf(node) == text
                                 : IsSubsequence(after.TextOf(node), text);
      });
    };
    const auto values = ValuesByCalls(after);
    return std::all_of(values.begin(), values.end(), is_kept);
  }

  // The draws after a read that the input cut short have their least values, and take no bytes.
  std::optional<Case> Pad(CaseView view) const override {
    const auto read = std::find_if(view.nodes.begin(), view.nodes.end(), IsShortRead);
    const auto is_away_from_zero = [](const Node& node) {
      return node.kind != Kind::kString && node.Has(kUnstored) && node.value != 0;
    };
    if (std::none_of(read, view.nodes.end(), is_away_from_zero) || read->hi > kMaxPaddedRead)
      return std::nullopt;
    Case padded(view);
    for (Node& node : std::span(padded.nodes).subspan(read - view.nodes.begin()))
      node.traits &= ~kUnstored;
    return padded;
  }

  Node GuessStringNode(Node plain, std::string_view label) const override {
    for (const Placement placement : {Placement::kHead, Placement::kTail, Placement::kUnread}) {
      if (label == NameOfRawPart(placement)) return RawPartNode(placement);
    }
    const bool is_escaped = label.ends_with("RandomLengthString");
    if (is_escaped) plain.hi = kMaxInputBytes;
    plain.site = static_cast<uint32_t>(is_escaped ? Placement::kEscaped : Placement::kSized);
    return plain;
  }
};

}  // namespace

const Codec& ProviderCodec() {
  static constexpr FuzzedDataProviderCodec kCodec;
  return kCodec;
}

}  // namespace confute::internal
