#include "engine/choice/tried_cases.h"

#include <algorithm>

#include "engine/choice/sampling.h"
#include "engine/choice/strings.h"

namespace confute::internal {
namespace {

constexpr uint64_t kHashOfNoChoices = kGoldenRatio;
// This many redraws use the usual distribution, before any untried value is taken.
constexpr int kUsualRedraws = 4;
constexpr uint64_t kWideningRedraws = 32;
constexpr uint64_t kMaxScannedValues = 4096;
constexpr size_t kStringRedraws = 512;
// A string that can be longer has more values than any run could exhaust.
constexpr size_t kMaxExhaustibleString = 16;

// The result is never zero, which marks an empty slot.
uint64_t ExtendWithValue(uint64_t prefix, uint64_t value) {
  return Mix(Combine(prefix, value)) | 1;
}
uint64_t ExtendWithText(uint64_t prefix, std::span<const char> text) {
  return ExtendWithValue(prefix, HashBytes({text.data(), text.size()}));
}

uint64_t ExtendWithNode(uint64_t prefix, CaseView view, const Node& node) {
  if (!node.IsChoice()) return prefix;
  return node.kind == Kind::kString ? ExtendWithText(prefix, view.TextOf(node))
                                    : ExtendWithValue(prefix, node.value);
}

// Looks near the node's value first, since a size that is far off would make a slow case.
std::optional<uint64_t> FindUntriedNumber(const TriedCases& tried, uint64_t prefix,
                                          const Node& node, Random& random) {
  const bool is_float = node.kind == Kind::kFloat;
  const uint64_t last = node.hi - node.lo;
  const auto ahead = [&](uint64_t value, uint64_t steps) {
    const uint64_t offset = value - node.lo + steps;
    return node.lo + (last == UINT64_MAX ? offset : offset % (last + 1));
  };
  uint64_t value = node.value;
  for (uint64_t i = 0; i < kWideningRedraws && (is_float || last > 1); ++i) {
    value = is_float ? SampleUniform(node, random)
                     : ahead(node.value, random.UpTo(std::min(last, uint64_t{4} << i)));
    if (!tried.IsExhausted(ExtendWithValue(prefix, value))) return value;
  }
  for (uint64_t i = 0; i <= std::min(last, kMaxScannedValues) && !is_float; ++i) {
    value = ahead(value, last < kMaxScannedValues ? 1 : random.UpTo(last));
    if (!tried.IsExhausted(ExtendWithValue(prefix, value))) return value;
  }
  return std::nullopt;
}

// Writes a string to `out` and returns its size. Each failed try allows a longer one.
std::optional<size_t> FindUntriedString(const TriedCases& tried, uint64_t prefix, const Node& node,
                                        const Alphabet& alphabet, std::span<char> out,
                                        Random& random) {
  for (size_t i = 0; i < kStringRedraws; ++i) {
    const std::span text = out.first(node.lo + random.UpTo(std::min(i, out.size() - node.lo)));
    for (char& byte : text) byte = static_cast<char>(random.Next());
    FoldBytes(node, alphabet, text);
    if (!tried.IsExhausted(ExtendWithText(prefix, text))) return text.size();
  }
  return std::nullopt;
}

bool HasUntriedValue(const TriedCases& tried, uint64_t prefix, CaseView view, const Node& node) {
  if (!node.IsChoice() || node.Has(kUnstored)) return false;
  Random random(prefix);
  if (node.kind != Kind::kString) return FindUntriedNumber(tried, prefix, node, random).has_value();
  char text[kMaxExhaustibleString];
  return node.hi > sizeof(text) || FindUntriedString(tried, prefix, node, view.AlphabetOf(node),
                                                     {text, static_cast<size_t>(node.hi)}, random);
}

}  // namespace

void TriedCases::Add(CaseView view) {
  if (view.size() > kMaxCaseNodes) return;
  std::array<uint64_t, kMaxCaseNodes + 1> hashes;
  hashes[0] = kHashOfNoChoices;
  for (NodeId id = 0; id < view.size(); ++id)
    hashes[id + 1] = ExtendWithNode(hashes[id], view, view[id]);
  NodeId id = view.size();
  if (IsExhausted(hashes[id])) return;
  MarkExhausted(hashes[id]);
  while (id-- > 0 && !HasUntriedValue(*this, hashes[id], view, view[id])) MarkExhausted(hashes[id]);
}

bool TriedCases::IsExhausted(uint64_t hash) const {
  for (size_t probe = 0; probe < kProbes; ++probe) {
    if (slots_[(hash / 2 + probe) % kSlots] == hash) return true;
  }
  return false;
}

void TriedCases::MarkExhausted(uint64_t hash) {
  size_t probe = kProbes - 1;
  const auto slot = [&]() -> uint64_t& { return slots_[(hash / 2 + probe) % kSlots]; };
  while (probe > 0 && slot() != 0 && slot() != hash) --probe;
  slot() = hash;
}

UntriedSupplier::UntriedSupplier(uint64_t seed, RandomStyle style, TriedCases& tried,
                                 const CaseBuffer& buffer)
    : Supplier(/*follows_spans=*/true),
      source_(seed, style),
      random_(~seed),
      tried_(tried),
      buffer_(buffer) {
  hashes_[0] = kHashOfNoChoices;
}

// It reads the buffer, which has only the draws that filters accepted.
std::optional<uint64_t> UntriedSupplier::HashOfPrefix(const Node& node) {
  const auto id = static_cast<size_t>(&node - buffer_.nodes);
  if (id >= hashes_.size()) return std::nullopt;
  for (; last_ < id; ++last_)
    hashes_[last_ + 1] = ExtendWithNode(hashes_[last_], buffer_.view(), buffer_.nodes[last_]);
  last_ = static_cast<NodeId>(id);
  return tried_.IsExhausted(hashes_[id]) ? std::nullopt : std::optional(hashes_[id]);
}

bool UntriedSupplier::Choose(Node& node) {
  if (!source_.Choose(node)) return false;
  const std::optional<uint64_t> prefix = HashOfPrefix(node);
  if (!prefix) return true;
  const auto is_exhausted = [&] {
    return tried_.IsExhausted(ExtendWithValue(*prefix, node.value));
  };
  if (!is_exhausted()) return true;
  for (int i = 0; i < kUsualRedraws && node.kind != Kind::kElement && is_exhausted(); ++i)
    source_.Choose(node);
  if (is_exhausted())
    node.value = FindUntriedNumber(tried_, *prefix, node, random_).value_or(node.value);
  source_.SwitchToUniform();
  return true;
}

size_t UntriedSupplier::ChooseString(const Node& node, const Alphabet& alphabet,
                                     std::span<char> out) {
  size_t size = source_.ChooseString(node, alphabet, out);
  const std::optional<uint64_t> prefix = HashOfPrefix(node);
  for (int i = 0; prefix && size >= node.lo; ++i) {
    FoldBytes(node, alphabet, out.first(size));
    if (!tried_.IsExhausted(ExtendWithText(*prefix, out.first(size)))) break;
    if (i == kUsualRedraws)
      return FindUntriedString(tried_, *prefix, node, alphabet, out, random_).value_or(size);
    size = source_.ChooseString(node, alphabet, out);
  }
  return size;
}

}  // namespace confute::internal
