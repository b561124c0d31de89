#include "engine/observe/comparisons.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "engine/observe/edge_clock.h"
#include "engine/support/attributes.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

size_t HomeOf(uintptr_t address) { return static_cast<size_t>(address * kGoldenRatio >> 40); }

// This is unchecked so that a sanitizer reports a bad pointer at the program's own call, not here.
CONFUTE_UNCHECKED uint16_t CopyOperand(std::string_view from, char* to) {
  const size_t size = std::min(from.size(), TextComparison::kMaxSize);
  const volatile char* const bytes = from.data();
  for (size_t i = 0; i < size; ++i) to[i] = bytes[i];
  return static_cast<uint16_t>(size);
}

// This cannot call memcmp or its like, whose calls are the ones being logged.
bool Matches(std::string_view left, std::string_view right, MatchRule match) {
  const auto is_same = [&](unsigned char a, unsigned char b) {
    return a == b || (match.ignores_case && absl::ascii_tolower(a) == absl::ascii_tolower(b));
  };
  if (!match.is_search)
    return std::equal(left.begin(), left.end(), right.begin(), right.end(), is_same);
  return right.empty() ||
         std::search(left.begin(), left.end(), right.begin(), right.end(), is_same) != left.end();
}

}  // namespace

constinit ComparisonRouting comparison_routing;
constinit ComparisonLog comparison_log{};

void ComparisonLog::Clear() {
  for (size_t i = 0; i < site_count_; ++i) sites_[order_[i]].count = 0;
  if (text_count_ > 0) std::fill(std::begin(recent_texts_), std::end(recent_texts_), 0);
  site_count_ = text_count_ = 0;
}

void ComparisonLog::CopyFrom(const ComparisonLog& other) {
  Clear();
  for (size_t i = 0; i < other.site_count_; ++i) {
    order_[i] = other.order_[i];
    sites_[order_[i]] = other.sites_[order_[i]];
    site_count_ = i + 1;
  }
  std::copy(other.texts().begin(), other.texts().end(), texts_);
  text_count_ = other.text_count_;
}

uint64_t ComparisonLog::CountIntegerComparisons() const {
  uint64_t count = 0;
  for (size_t i = 0; i < site_count_; ++i) count += site(i).count;
  return count;
}

void ComparisonLog::AddIntegers(uintptr_t address, Operands operands, uint8_t width,
                                bool left_is_constant, const uint64_t* cases) {
  if (comparison_routing.clock != nullptr) comparison_routing.clock->Tick();
  constexpr uint32_t kHalf = ComparisonSite::kKept / 2;
  for (size_t probe = 0; probe < kProbes; ++probe) {
    const size_t index = (HomeOf(address) + probe) % kSites;
    ComparisonSite& site = sites_[index];
    const uint32_t count = site.count;
    if (count == 0) {
      const size_t position = site_count_;
      if (position >= kSites) return;
      order_[position] = static_cast<uint16_t>(index);
      site_count_ = position + 1;
      site.address = address;
      site.cases = cases;
      site.width = width;
      site.left_is_constant = left_is_constant;
    } else if (site.address != address) {
      continue;
    }
    site.kept[count < kHalf ? count : kHalf + count % kHalf] = operands;
    site.count = count + 1;
    return;
  }
}

const ComparisonSite* ComparisonLog::Find(uintptr_t address) const {
  for (size_t probe = 0; probe < kProbes; ++probe) {
    const ComparisonSite& site = sites_[(HomeOf(address) + probe) % kSites];
    if (site.count > 0 && site.address == address) return &site;
  }
  return nullptr;
}

void ComparisonLog::AddMismatch(uintptr_t address, std::string_view left, std::string_view right,
                                MatchRule match) {
  TextComparison text;
  text.address = address;
  text.is_search = match.is_search;
  text.left_size = CopyOperand(left, text.left_bytes);
  text.right_size = CopyOperand(right, text.right_bytes);
  if (Matches(text.left(), text.right(), match)) return;
  if (comparison_routing.clock != nullptr) comparison_routing.clock->Tick();
  const uint64_t hash = HashBytes(text.left(), HashBytes(text.right()));
  if (std::exchange(recent_texts_[hash % std::size(recent_texts_)], hash) == hash) return;
  // Once the log is full, every comparison has the same chance of a place.
  const size_t count = text_count_++;
  const size_t slot = count < kMaxTexts ? count : Mix(hash) % (count + 1);
  if (slot < kMaxTexts) texts_[slot] = text;
}

}  // namespace confute::internal
