// The example lru_cache, under RapidCheck's state testing: the same cache, model and ranges.

#include <rapidcheck.h>
#include <rapidcheck/state.h>

#include <algorithm>
#include <ostream>
#include <vector>

#include "fuzz_targets/lru_cache.h"

namespace {

using Cache = LruCache</*kHasBug=*/true>;

struct Model {
  size_t capacity;
  std::vector<std::pair<int, int>> entries;

  std::optional<int> Find(int key) const {
    for (const auto& [known, value] : entries) {
      if (known == key) return value;
    }
    return std::nullopt;
  }
  void Remove(int key) {
    std::erase_if(entries, [&](const auto& entry) { return entry.first == key; });
  }
};

struct KeyCommand : rc::state::Command<Model, Cache> {
  explicit KeyCommand(const Model& model)
      : key(*rc::gen::inRange(0, 2 * static_cast<int>(model.capacity) + 1)) {}

  void CheckSize(const Model& before, const Cache& cache) const {
    RC_ASSERT(cache.size() == nextState(before).entries.size());
  }

  int key;
};

struct Get : KeyCommand {
  using KeyCommand::KeyCommand;
  void apply(Model& model) const override {
    const std::optional<int> value = model.Find(key);
    model.Remove(key);
    if (value) model.entries.emplace_back(key, *value);
  }
  void run(const Model& model, Cache& cache) const override {
    RC_ASSERT((cache.Get(key) == model.Find(key)));
    CheckSize(model, cache);
  }
  void show(std::ostream& out) const override { out << "step Get " << key; }
};

struct Put : KeyCommand {
  using KeyCommand::KeyCommand;
  void apply(Model& model) const override {
    model.Remove(key);
    if (model.entries.size() == model.capacity) model.entries.erase(model.entries.begin());
    model.entries.emplace_back(key, value);
  }
  void run(const Model& model, Cache& cache) const override {
    cache.Put(key, value);
    CheckSize(model, cache);
  }
  void show(std::ostream& out) const override { out << "step Put " << key << " " << value; }

  int value = *rc::gen::arbitrary<int>();
};

struct Erase : KeyCommand {
  using KeyCommand::KeyCommand;
  void apply(Model& model) const override { model.Remove(key); }
  void run(const Model& model, Cache& cache) const override {
    RC_ASSERT(cache.Erase(key) == model.Find(key).has_value());
    CheckSize(model, cache);
  }
  void show(std::ostream& out) const override { out << "step Erase " << key; }
};

}  // namespace

int main() {
  const bool passes = rc::check([] {
    const Model model = {*rc::gen::inRange<size_t>(1, 9), {}};
    Cache cache(model.capacity);
    rc::state::check(model, cache, rc::state::gen::execOneOfWithArgs<Get, Put, Erase>());
  });
  return passes ? 0 : 1;
}
