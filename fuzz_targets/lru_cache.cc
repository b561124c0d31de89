// An eviction bug that only a sequence of calls shows, found by comparing a cache with a vector.
//
//   ./run example lru_cache --property=Evicts --hunt

#include "lru_cache.h"

#include <confute/machine.h>

#include <algorithm>
#include <optional>
#include <vector>

namespace gen = confute::gen;

struct Entry {
  int key;
  int value;
};

struct Model {
  size_t capacity;
  std::vector<Entry> entries;  // The oldest first.

  static Model Draw(confute::Source& s) {
    return {s.Draw("capacity", gen::Integers<size_t>(1, 8)), {}};
  }
  bool Invariant(const auto& cache) const { return cache.size() == entries.size(); }
  const char* Label() const { return entries.size() == capacity ? "full" : "has room"; }

  std::optional<int> Remove(int key) {
    const auto found = std::find_if(entries.begin(), entries.end(),
                                    [&](const Entry& entry) { return entry.key == key; });
    if (found == entries.end()) return std::nullopt;
    const int value = found->value;
    entries.erase(found);
    return value;
  }
};

// Few enough that they repeat, and more than fit.
int DrawKey(confute::Source& s, const Model& model) {
  return s.Draw("key", gen::Integers(0, 2 * static_cast<int>(model.capacity)));
}

struct Get {
  int key;

  static Get Draw(confute::Source& s, const Model& model) { return {DrawKey(s, model)}; }
  std::optional<int> Run(auto& cache) const { return cache.Get(key); }
  std::optional<int> Apply(Model& model) const {
    const std::optional<int> value = model.Remove(key);
    if (value) model.entries.push_back({key, *value});
    return value;
  }
};

struct Put {
  int key;
  int value;

  static Put Draw(confute::Source& s, const Model& model) {
    return {DrawKey(s, model), s.Draw("value", gen::Any<int>())};
  }
  void Run(auto& cache) const { cache.Put(key, value); }
  void Apply(Model& model) const {
    model.Remove(key);
    if (model.entries.size() == model.capacity) model.entries.erase(model.entries.begin());
    model.entries.push_back({key, value});
  }
};

struct Erase {
  int key;

  static Erase Draw(confute::Source& s, const Model& model) { return {DrawKey(s, model)}; }
  bool Run(auto& cache) const { return cache.Erase(key); }
  bool Apply(Model& model) const { return model.Remove(key).has_value(); }
};

using Caches = confute::Machine<Model, Get, Put, Erase>;

CONFUTE_PROPERTY(Evicts, (const Caches::Sequential& program)) {
  LruCache</*kHasBug=*/true> cache(program.initial.capacity);
  program.Run(cache);
}

CONFUTE_PROPERTY(EvictsCorrected, (const Caches::Sequential& program)) {
  LruCache</*kHasBug=*/false> cache(program.initial.capacity);
  program.Run(cache);
}
