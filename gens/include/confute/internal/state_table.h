// Numbers a model's states, so that a search can recognize one that it has visited.
#pragma once

#include <confute/internal/ordering.h>
#include <confute/print.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <tuple>
#include <unordered_map>
#include <variant>

namespace confute::internal {

// Hashes a value by its parts, and estimates the heap memory that they use. A part whose type can
// be neither hashed nor taken apart is skipped.
struct StateHasher {
  uint64_t hash = 0;
  size_t heap_bytes = 0;

  template <class T>
  void Add(const T& value) {
    if constexpr (StringLike<T>) heap_bytes += value.size();
    if constexpr (OptionalLike<T>) {
      Mix(value.has_value());
      if (value.has_value()) Add(*value);
    } else if constexpr (VariantLike<T>) {
      Mix(value.index());
      std::visit([this](const auto& held) { this->Add(held); }, value);
    } else if constexpr (requires { std::hash<T>()(value); }) {
      Mix(std::hash<T>()(value));
    } else if constexpr (std::is_array_v<T>) {
      for (const auto& element : value) Add(element);
    } else if constexpr (Collection<T> && !Valarray<T>) {
      AddElements(ElementsOf(value));
    } else if constexpr (TupleLike<T>) {
      AddTuple(value, std::make_index_sequence<std::tuple_size_v<T>>());
    } else if constexpr (PlainStruct<T>) {
      VisitFields(value, [&](const auto&... fields) { (this->Add(fields), ...); });
    }
  }

 private:
  static constexpr size_t kNodeBytes = 48;

  void Mix(uint64_t word) { hash = (std::rotl(hash, 23) ^ (word + 1)) * 0x9E3779B97F4A7C15; }

  template <class T>
  void AddElements(const T& range) {
    uint64_t sum = 0;
    for (const auto& element : range) {
      StateHasher part;
      part.Add(element);
      heap_bytes += sizeof(element) + part.heap_bytes + (KeyedContainer<T> ? kNodeBytes : 0);
      if constexpr (Unordered<T>) {
        sum += part.hash ^ part.hash >> 32;
      } else {
        Mix(part.hash);
      }
    }
    Mix(sum);
  }

  template <class T, size_t... kIndices>
  void AddTuple(const T& tuple, std::index_sequence<kIndices...> /*indices*/) {
    using std::get;
    (Add(get<kIndices>(tuple)), ...);
  }
};

// Only states that are == share a number. A poor hash gives some equal states two, which costs the
// search time but cannot change its verdict.
template <class State>
class StateTable {
 public:
  explicit StateTable(const State& initial) { Intern(initial); }

  // The reference lasts as long as the table.
  const State& operator[](StateId id) const { return entries_[id].state; }
  size_t bytes() const { return bytes_; }

  StateId Intern(const State& state) {
    StateHasher hasher;
    hasher.Add(state);
    StateId& latest = latest_of_hash_.try_emplace(hasher.hash, kNone).first->second;
    StateId id = latest;
    for (int tries = 0; id != kNone && tries < kMaxComparisons; ++tries) {
      if (entries_[id].state == state) return id;
      id = entries_[id].earlier_of_hash;
    }
    entries_.push_back({state, latest});
    bytes_ += sizeof(Entry) + kIndexBytes + hasher.heap_bytes;
    return latest = static_cast<StateId>(entries_.size() - 1);
  }

 private:
  static constexpr StateId kNone = UINT32_MAX;
  static constexpr int kMaxComparisons = 256;
  static constexpr size_t kIndexBytes = 48;

  struct Entry {
    State state;
    StateId earlier_of_hash;
  };

  std::deque<Entry> entries_;
  std::unordered_map<uint64_t, StateId> latest_of_hash_;
  size_t bytes_ = 0;
};

}  // namespace confute::internal
