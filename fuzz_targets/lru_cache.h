// A cache that evicts the entry used longest ago.
#pragma once

#include <cstddef>
#include <list>
#include <optional>
#include <unordered_map>
#include <utility>

// With the bug, overwriting an entry does not count as using it.
template <bool kHasBug>
class LruCache {
 public:
  explicit LruCache(size_t capacity) : capacity_(capacity) {}

  std::optional<int> Get(int key) {
    const auto found = index_.find(key);
    if (found == index_.end()) return std::nullopt;
    entries_.splice(entries_.begin(), entries_, found->second);
    return found->second->second;
  }

  void Put(int key, int value) {
    if (const auto found = index_.find(key); found != index_.end()) {
      found->second->second = value;
      if (!kHasBug) entries_.splice(entries_.begin(), entries_, found->second);
      return;
    }
    if (entries_.size() == capacity_) Erase(entries_.back().first);
    index_[key] = entries_.emplace(entries_.begin(), key, value);
  }

  bool Erase(int key) {
    const auto found = index_.find(key);
    if (found == index_.end()) return false;
    entries_.erase(found->second);
    index_.erase(found);
    return true;
  }

  size_t size() const { return entries_.size(); }

 private:
  using Entries = std::list<std::pair<int, int>>;

  size_t capacity_;
  Entries entries_;  // The most recently used first.
  std::unordered_map<int, Entries::iterator> index_;
};
