// Logs the operands of the comparisons that one run makes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace confute::internal {

struct Operands {
  uint64_t left;
  uint64_t right;

  bool operator==(const Operands&) const = default;
};

// One comparison or switch in the program.
struct ComparisonSite {
  static constexpr uint32_t kKept = 8;

  uintptr_t address;
  // For a switch: the number of cases, their width in bits, then the cases. `right` is its value.
  const uint64_t* cases;
  uint32_t count;
  uint8_t width;
  bool left_is_constant;
  // The first few and the last few are kept, since a loop usually ends on the comparison that
  // matters.
  Operands kept[kKept];

  std::span<const uint64_t> labels() const {
    return cases == nullptr ? std::span<const uint64_t>() : std::span(cases + 2, cases[0]);
  }
  std::span<const Operands> operands() const { return {kept, count < kKept ? count : kKept}; }
};

// When two texts count as matching.
struct MatchRule {
  bool is_search = false;  // The right one may be anywhere within the left one.
  bool ignores_case = false;
};

struct TextComparison {
  static constexpr size_t kMaxSize = 256;

  uintptr_t address;
  bool is_search;  // The program searched for `right` within `left`.
  uint16_t left_size;
  uint16_t right_size;
  char left_bytes[kMaxSize];
  char right_bytes[kMaxSize];

  std::string_view left() const { return {left_bytes, left_size}; }
  std::string_view right() const { return {right_bytes, right_size}; }
};

// Racing threads can garble entries, but never write outside the log.
class ComparisonLog {
 public:
  void Clear();
  // Quicker than assignment, since it copies only the entries in use.
  void CopyFrom(const ComparisonLog& other);
  void AddIntegers(uintptr_t address, Operands operands, uint8_t width, bool left_is_constant,
                   const uint64_t* cases = nullptr);
  // Adds nothing if the texts match.
  void AddMismatch(uintptr_t address, std::string_view left, std::string_view right,
                   MatchRule match);

  // In the order in which they were first reached.
  size_t site_count() const { return site_count_; }
  const ComparisonSite& site(size_t index) const { return sites_[order_[index]]; }
  uint64_t CountIntegerComparisons() const;
  const ComparisonSite* Find(uintptr_t address) const;
  std::span<const TextComparison> texts() const {
    return {texts_, text_count_ < kMaxTexts ? text_count_ : kMaxTexts};
  }

 private:
  static constexpr size_t kSites = 4096;
  static constexpr size_t kProbes = 4;
  static constexpr size_t kMaxTexts = 128;

  size_t site_count_;
  size_t text_count_;
  uint16_t order_[kSites];
  uint64_t recent_texts_[256];
  ComparisonSite sites_[kSites];
  TextComparison texts_[kMaxTexts];
};

// A set of comparisons, by address. It may seem to hold a few others too.
class WatchedSites {
 public:
  bool empty() const { return size_ == 0; }
  bool Has(uintptr_t address) const { return counts_[SlotOf(address)] != 0; }
  void Add(uintptr_t address) {
    ++counts_[SlotOf(address)];
    ++size_;
  }
  void Remove(uintptr_t address) {
    --counts_[SlotOf(address)];
    --size_;
  }

 private:
  static constexpr size_t kSlots = size_t{1} << 14;

  static size_t SlotOf(uintptr_t address) { return address % kSlots; }

  size_t size_ = 0;
  uint8_t counts_[kSlots] = {};
};

struct EdgeClock;

// What the comparison hooks do, if they were linked in.
struct ComparisonRouting {
  bool is_logging = false;
  // Logs only the mismatches at the `watched` comparisons, which is cheap enough for every run.
  bool is_watching = false;
  // Whether libFuzzer needs the integer comparisons of every run, as its value profile does. They
  // can take a third of a target's time, and otherwise those of the logged runs are enough.
  bool always_forwards = true;
  EdgeClock* clock = nullptr;  // If set, each logged comparison is one of its ticks.
  WatchedSites watched;
  // Has the shared libraries that are loaded by now call the hooks too.
  void (*wrap_in_libraries)() = [] {};

  void StartLogging() {
    wrap_in_libraries();
    is_logging = true;
  }
};

extern constinit ComparisonRouting comparison_routing;
extern constinit ComparisonLog comparison_log;

}  // namespace confute::internal
