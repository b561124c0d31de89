#include "engine/choice/random_supplier.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "engine/choice/floats.h"
#include "engine/choice/integers.h"
#include "engine/choice/node_rule.h"
#include "engine/choice/recipe_layout.h"
#include "engine/choice/sampling.h"

namespace confute::internal {
namespace {

int64_t DrawBudget(RandomStyle style) { return 200 + 20 * int64_t{style.scale}; }
size_t DepthLimit(RandomStyle style) { return 16 + style.scale / 2; }

// Budgets are there to stop optional growth, so each required element adds this much to them.
constexpr int64_t kRequiredElementCredit = 16;

// Random bytes are folded into a sentence, and fewer than these would often give the same one.
constexpr size_t kLeastSentenceSeed = 4;

constexpr int64_t kHugeBudget = 2'500'000;

// A `max_size` up to this is taken as a size that the property is meant to handle.
constexpr uint64_t kMaxLongSize = uint64_t{1} << 17;

}  // namespace

RandomSupplier::RandomSupplier(uint64_t seed, RandomStyle style)
    : Supplier(/*follows_spans=*/true),
      random_(seed),
      style_(style),
      case_seed_(Mix(seed)),
      budget_(DrawBudget(style)),
      case_budget_(8 * DrawBudget(style)),
      huge_budget_(style.favour_huge ? kHugeBudget : 0) {}

bool RandomSupplier::SpendBudget() {
  if (open_spans_.empty()) budget_ = DrawBudget(style_);
  return --budget_ >= 0 && --case_budget_ >= 0 && open_spans_.size() < DepthLimit(style_);
}

void RandomSupplier::CreditElements(uint64_t count) {
  budget_ += kRequiredElementCredit * static_cast<int64_t>(count);
  case_budget_ += kRequiredElementCredit * static_cast<int64_t>(count);
}

bool RandomSupplier::Choose(Node& node) {
  if (node.kind == Kind::kElement && node.lo == 1) {
    if (open_lists_ <= 2) CreditElements(1);
    return false;
  }
  if (!SpendBudget()) return false;
  if (node.kind == Kind::kElement) {
    const bool is_planned = !open_spans_.empty() && open_spans_.back() >= 0;
    const bool more = is_planned ? open_spans_.back() > 0 : random_.OneIn(2);
    if (is_planned && more) --open_spans_.back();
    node.value = more ? node.hi : 0;
    return true;
  }
  if (const NodeRule* rule = FindNodeRule(node); rule != nullptr && rule->sample != nullptr) {
    node.value = rule->sample(node, random_, case_seed_);
    return true;
  }
  if (IsRecipeBits(node)) {
    node.value = SampleNumber(node, random_);
    return true;
  }
  if (IsForm(node)) {
    node.value = huge_budget_ > 0 && !random_.OneIn(8) ? node.hi : 0;
    return true;
  }
  if (IsSize(node) || IsRecipeSize(node)) {
    node.value = ChooseSize(node);
    return true;
  }
  if (is_uniform_) {
    node.value = SampleUniform(node, random_);
  } else if (style_.favour_edges && node.kind != Kind::kAlternative && !random_.OneIn(4)) {
    const std::vector<uint64_t> notable = NotableValues(node);
    node.value = random_.OneIn(3) ? SampleEdge(node, random_) : random_.Pick(notable);
  } else if (node.kind == Kind::kAlternative || !ReuseEarlierNumber(node)) {
    node.value =
        style_.favour_simple ? SampleSimpleNumber(node, random_) : SampleNumber(node, random_);
  }
  recent_numbers_[number_count_++ % recent_numbers_.size()] = node;
  return true;
}

// A huge size is often the maximum, which tests limits. A small fraction of it gives dense graphs
// or many queries beside another size. The other sizes are spread logarithmically.
uint64_t RandomSupplier::ChooseSize(const Node& node) {
  if (huge_budget_ <= 0) return node.lo + ExtraLength(node);
  const uint64_t room = std::min<uint64_t>(node.hi - node.lo, style_.huge_scale);
  uint64_t size = node.lo + room;
  if (random_.OneIn(3)) {
    size = node.lo + room / (2 + random_.SmallUpTo(14));
  } else if (random_.OneIn(3)) {
    size = node.lo + random_.SmallUpTo(room);
  }
  huge_budget_ -= static_cast<int64_t>(std::min<uint64_t>(size, kHugeBudget));
  return size;
}

// Many bugs need equal or neighbouring values, which independent draws almost never give.
bool RandomSupplier::ReuseEarlierNumber(Node& node) {
  if (number_count_ == 0 || !random_.OneIn(8)) return false;
  const Node& earlier =
      recent_numbers_[random_.Below(std::min(number_count_, recent_numbers_.size()))];
  if (earlier.kind != node.kind) return false;
  if (node.kind == Kind::kFloat) {
    node.value = NearestFloat(node, ToDouble(earlier));
    return true;
  }
  node.value = earlier.value + (random_.OneIn(2) ? 0 : random_.Below(5) - 2);
  return InRange(node, node.value);
}

uint64_t RandomSupplier::ExtraLength(const Node& node) {
  const uint64_t room = node.hi - node.lo;
  if (IsRecipeGaps(node)) return 0;  // Only the shrinker adds gaps.
  if (const NodeRule* rule = FindNodeRule(node); rule != nullptr && rule->extra_length != nullptr) {
    if (const auto length = rule->extra_length(node, random_, style_)) return *length;
  }
  if (style_.long_size != 0 && !node.IsWhole() && random_.OneIn(2)) return LongExtraLength(node);
  const bool may_fill =
      !style_.favour_simple && open_lists_ == 0 && room <= 16 * uint64_t{style_.scale};
  if (may_fill && random_.OneIn(16)) return room;
  // Inner lists are shorter, since the lengths of nested lists multiply.
  const uint64_t most = std::min<uint64_t>(room, style_.scale / (1 + 3 * open_lists_) + 1);
  return style_.favour_simple || random_.OneIn(2) ? random_.SmallUpTo(most) : random_.UpTo(most);
}

uint64_t RandomSupplier::LongExtraLength(const Node& node) {
  const uint64_t room = node.hi - node.lo;
  const uint64_t most =
      room <= kMaxLongSize ? room : std::min<uint64_t>(style_.long_size, kMaxLongSize);
  const uint64_t length = random_.OneIn(2) ? most : random_.UpTo(most);
  style_.long_size = 0;
  if (node.kind == Kind::kList) CreditElements(length);
  return length;
}

size_t RandomSupplier::ChooseString(const Node& node, const Alphabet& /*alphabet*/,
                                    std::span<char> out) {
  if (!SpendBudget()) return 0;
  if (!last_string_.empty() && last_string_.data() != out.data() && random_.OneIn(12)) {
    const size_t size = std::min(last_string_.size(), out.size());
    std::memmove(out.data(), last_string_.data(), size);
    return size;
  }
  const size_t least = node.IsSentence() ? kLeastSentenceSeed : node.lo;
  out = out.first(std::min<size_t>(out.size(), least + ExtraLength(node)));
  if (style_.favour_simple) {
    SampleSimpleBytes(node, out, random_);
  } else {
    SampleBytes(node, out, random_);
  }
  last_string_ = out;
  return out.size();
}

size_t RandomSupplier::ChooseSchedule(std::span<char> out) {
  Random random(case_seed_);  // The values stay the same whether or not a schedule is drawn.
  return SampleSchedule(random).copy(out.data(), out.size());
}

void RandomSupplier::SwitchToUniform() {
  if (std::exchange(is_uniform_, true)) return;
  style_.favour_simple = false;
  if (!open_spans_.empty() && open_spans_.back() == 0)
    open_spans_.back() = static_cast<int64_t>(random_.UpTo(3));
}

void RandomSupplier::Enter(const Node& span) {
  const NodeRule* rule = FindNodeRule(span);
  if (open_spans_.empty() || (rule != nullptr && rule->has_own_budget))
    budget_ = DrawBudget(style_);
  const bool is_list = span.kind == Kind::kList;
  open_spans_.push_back(is_list ? static_cast<int64_t>(ExtraLength(span)) : -1);
  if (is_list) ++open_lists_;
}

void RandomSupplier::Leave() {
  if (open_spans_.back() >= 0) --open_lists_;
  open_spans_.pop_back();
}

}  // namespace confute::internal
