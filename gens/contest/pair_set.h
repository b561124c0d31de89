// A set of the pairs of vertices that have an edge, each packed into one word.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "engine/support/random.h"

namespace confute::internal {

// A large hash table misses the cache on every insertion. So a Bloom filter, which fits in the
// cache, proves most pairs new, and those enter the table in batches, whose cache misses overlap.
class PairSet {
 public:
  size_t size() const { return table_.size() + pending_.size(); }

  // Makes room for this many more.
  void Expect(size_t count) {
    const size_t total = size() + count;
    table_.reserve(total);
    if (total < kMinFiltered || total <= filter_.size() * kPairsPerWord) return;
    Flush();
    filter_.assign(std::bit_ceil(total / kPairsPerWord + 1), 0);
    for (const uint64_t pair : table_) AddToFilter(pair);
  }

  // Returns whether the pair is new.
  bool Insert(uint64_t pair) {
    if (!filter_.empty() && AddToFilter(pair)) {
      pending_.push_back(pair);
      return true;
    }
    Flush();
    return table_.insert(pair).second;
  }

 private:
  static constexpr size_t kMinFiltered = 1 << 16;
  static constexpr size_t kPairsPerWord = 8;
  static constexpr size_t kPrefetchDistance = 16;

  // Returns true only if the pair is new.
  bool AddToFilter(uint64_t pair) {
    const uint64_t hash = Mix(pair);
    uint64_t bits = 0;
    for (const int shift : {40, 46, 52, 58}) bits |= uint64_t{1} << (hash >> shift & 63);
    uint64_t& word = filter_[hash & (filter_.size() - 1)];
    const bool is_new = (word & bits) != bits;
    word |= bits;
    return is_new;
  }

  void Flush() {
    for (size_t i = 0; i < pending_.size(); ++i) {
      table_.prefetch(pending_[std::min(i + kPrefetchDistance, pending_.size() - 1)]);
      table_.insert(pending_[i]);
    }
    pending_.clear();
  }

  absl::flat_hash_set<uint64_t> table_;
  std::vector<uint64_t> filter_;
  std::vector<uint64_t> pending_;
};

}  // namespace confute::internal
