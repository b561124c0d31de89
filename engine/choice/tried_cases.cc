#include "engine/choice/tried_cases.h"

#include <algorithm>

#include "engine/choice/sampling.h"
#include "engine/choice/strings.h"

namespace confute::internal {
namespace {

constexpr uint64_t kHashOfNoChoices = kGoldenRatio;
// Draws that lean to the usual values, before any unspent one will do.
constexpr int kUsualRedraws = 4;
constexpr uint64_t kWideningRedraws = 32;
constexpr uint64_t kMaxScannedValues = 4096;
constexpr size_t kStringRedraws = 512;
// A string that can be longer has more values than any run could spend.
constexpr size_t kMaxSpendableString = 16;

// Never zero, which marks an empty slot.
uint64_t ChainValue(uint64_t before, uint64_t value) { return Mix(Combine(before, value)) | 1; }
uint64_t ChainText(uint64_t before, std::span<const char> text) {
  return ChainValue(before, HashBytes({text.data(), text.size()}));
}

uint64_t ChainNode(uint64_t before, CaseView view, const Node& node) {
  if (!node.IsChoice()) return before;
  return node.kind == Kind::kString ? ChainText(before, view.TextOf(node))
                                    : ChainValue(before, node.value);
}

// Looks near the node's value first, since a size that is far off would make a slow case.
std::optional<uint64_t> FindUnspentNumber(const TriedCases& tried, uint64_t before,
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
    if (!tried.IsSpent(ChainValue(before, value))) return value;
  }
  for (uint64_t i = 0; i <= std::min(last, kMaxScannedValues) && !is_float; ++i) {
    value = ahead(value, last < kMaxScannedValues ? 1 : random.UpTo(last));
    if (!tried.IsSpent(ChainValue(before, value))) return value;
  }
  return std::nullopt;
}

// Returns the size of what it wrote, which grows as shorter strings turn out to be spent.
std::optional<size_t> FindUnspentString(const TriedCases& tried, uint64_t before, const Node& node,
                                        const Alphabet& alphabet, std::span<char> out,
                                        Random& random) {
  for (size_t i = 0; i < kStringRedraws; ++i) {
    const std::span text = out.first(node.lo + random.UpTo(std::min(i, out.size() - node.lo)));
    for (char& byte : text) byte = static_cast<char>(random.Next());
    FoldBytes(node, alphabet, text);
    if (!tried.IsSpent(ChainText(before, text))) return text.size();
  }
  return std::nullopt;
}

bool HasUnspentValue(const TriedCases& tried, uint64_t before, CaseView view, const Node& node) {
  if (!node.IsChoice() || node.Has(kUnstored)) return false;
  Random random(before);
  if (node.kind != Kind::kString) return FindUnspentNumber(tried, before, node, random).has_value();
  char text[kMaxSpendableString];
  return node.hi > sizeof(text) || FindUnspentString(tried, before, node, view.AlphabetOf(node),
                                                     {text, static_cast<size_t>(node.hi)}, random);
}

}  // namespace

void TriedCases::Add(CaseView view) {
  if (view.size() > kMaxCaseNodes) return;
  std::array<uint64_t, kMaxCaseNodes + 1> hashes;
  hashes[0] = kHashOfNoChoices;
  for (NodeId id = 0; id < view.size(); ++id)
    hashes[id + 1] = ChainNode(hashes[id], view, view[id]);
  NodeId id = view.size();
  if (IsSpent(hashes[id])) return;
  Spend(hashes[id]);
  while (id-- > 0 && !HasUnspentValue(*this, hashes[id], view, view[id])) Spend(hashes[id]);
}

bool TriedCases::IsSpent(uint64_t hash) const {
  for (size_t probe = 0; probe < kProbes; ++probe) {
    if (slots_[(hash / 2 + probe) % kSlots] == hash) return true;
  }
  return false;
}

void TriedCases::Spend(uint64_t hash) {
  size_t probe = kProbes - 1;
  const auto slot = [&]() -> uint64_t& { return slots_[(hash / 2 + probe) % kSlots]; };
  while (probe > 0 && slot() != 0 && slot() != hash) --probe;
  slot() = hash;
}

UntriedSupplier::UntriedSupplier(uint64_t seed, RandomStyle style, TriedCases& tried,
                                 const Tape& tape)
    : Supplier(/*follows_spans=*/true),
      source_(seed, style),
      random_(~seed),
      tried_(tried),
      tape_(tape) {
  hashes_[0] = kHashOfNoChoices;
}

// The tape has what a filter kept, and none of its misses.
std::optional<uint64_t> UntriedSupplier::HashBefore(const Node& node) {
  const auto id = static_cast<size_t>(&node - tape_.nodes);
  if (id >= hashes_.size()) return std::nullopt;
  for (; last_ < id; ++last_)
    hashes_[last_ + 1] = ChainNode(hashes_[last_], tape_.view(), tape_.nodes[last_]);
  last_ = static_cast<NodeId>(id);
  return tried_.IsSpent(hashes_[id]) ? std::nullopt : std::optional(hashes_[id]);
}

bool UntriedSupplier::Choose(Node& node) {
  if (!source_.Choose(node)) return false;
  const std::optional<uint64_t> before = HashBefore(node);
  if (!before) return true;
  const auto is_spent = [&] { return tried_.IsSpent(ChainValue(*before, node.value)); };
  if (!is_spent()) return true;
  for (int i = 0; i < kUsualRedraws && node.kind != Kind::kElement && is_spent(); ++i)
    source_.Choose(node);
  if (is_spent())
    node.value = FindUnspentNumber(tried_, *before, node, random_).value_or(node.value);
  source_.Spread();
  return true;
}

size_t UntriedSupplier::ChooseString(const Node& node, const Alphabet& alphabet,
                                     std::span<char> out) {
  size_t size = source_.ChooseString(node, alphabet, out);
  const std::optional<uint64_t> before = HashBefore(node);
  for (int i = 0; before && size >= node.lo; ++i) {
    FoldBytes(node, alphabet, out.first(size));
    if (!tried_.IsSpent(ChainText(*before, out.first(size)))) break;
    if (i == kUsualRedraws)
      return FindUnspentString(tried_, *before, node, alphabet, out, random_).value_or(size);
    size = source_.ChooseString(node, alphabet, out);
  }
  return size;
}

}  // namespace confute::internal
