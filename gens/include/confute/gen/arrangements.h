// Generators of vectors whose elements depend on each other: unique, sorted, shuffled or picked.
#pragma once

#include <confute/gen/containers.h>
#include <confute/gen/sizes.h>
#include <confute/internal/inversion.h>
#include <confute/internal/lists.h>
#include <confute/source.h>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <type_traits>
#include <unordered_set>
#include <utility>
#include <vector>

namespace confute {
namespace internal {

// A set of keys. Keys that have no std::hash are searched linearly.
template <class Key>
class SeenKeys {
 public:
  [[gnu::flatten]] CONFUTE_INTERNAL_UNCOVERED bool Add(const Key& key) {
    if constexpr (kHashes) {
      return keys_.insert(key).second;
    } else {
      const bool is_new = std::find(keys_.begin(), keys_.end(), key) == keys_.end();
      if (is_new) keys_.push_back(key);
      return is_new;
    }
  }

 private:
  static constexpr bool kHashes = std::is_default_constructible_v<std::hash<Key>>;
  std::conditional_t<kHashes, std::unordered_set<Key>, std::vector<Key>> keys_;
};

template <class G, class KeyOf>
class UniqueGenerator : public NodeGenerator<UniqueGenerator<G, KeyOf>, std::vector<ValueOf<G>>> {
  using Vector = std::vector<ValueOf<G>>;
  using Key = std::remove_cvref_t<std::invoke_result_t<const KeyOf&, const ValueOf<G>&>>;
  static_assert(std::equality_comparable<Key>,
                "gen::UniqueVectors needs elements with an operator==, or a function that gives "
                "their key.");

 public:
  UniqueGenerator(G element, SizeRange size, KeyOf key_of)
      : element_(std::move(element)), size_(size), key_of_(std::move(key_of)) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE Vector DrawNode(Source& source, Tag tag) const {
    Vector values;
    SeenKeys<Key> seen;
    DrawDistinct(source, tag, element_, size_,
                 [&](ValueOf<G>&& value) CONFUTE_INTERNAL_UNCOVERED_INLINE {
                   const bool is_new = seen.Add(std::invoke(key_of_, value));
                   if (is_new) values.push_back(std::move(value));
                   return is_new;
                 });
    return values;
  }

  bool Invert(const Vector& values, ChoiceList& out) const {
    SeenKeys<Key> seen;
    for (const ValueOf<G>& value : values) {
      if (!seen.Add(std::invoke(key_of_, value))) return RefuseValue(value, "comes twice", out);
    }
    return InvertList(element_, size_, values, out);
  }

 private:
  G element_;
  SizeRange size_;
  KeyOf key_of_;
};

template <class G, class Less>
class SortedGenerator : public NodeGenerator<SortedGenerator<G, Less>, ValueOf<G>> {
 public:
  SortedGenerator(G sequences, Less less)
      : sequences_(std::move(sequences)), less_(std::move(less)) {}

  // Adds a group, because the drawn elements are not at the same positions in the sorted result.
  CONFUTE_INTERNAL_UNCOVERED_INLINE ValueOf<G> DrawNode(Source& source, Tag tag) const {
    ChooserOf(source).OpenGroup(tag);
    const SpanCloser closer(ChooserOf(source));
    ValueOf<G> values = source.Draw(ConstantLabel("unsorted"), sequences_);
    Sort(values);
    return values;
  }

  bool Invert(const ValueOf<G>& values, ChoiceList& out) const {
    return std::is_sorted(values.begin(), values.end(), less_)
               ? internal::Invert(sequences_, values, out)
               : RefuseValue(values, "is not sorted", out);
  }

 private:
  // The sort is stable, so that every standard library gives the same order.
  [[gnu::flatten]] CONFUTE_INTERNAL_UNCOVERED void Sort(ValueOf<G>& values) const {
    const auto is_ordered = [](const auto& value) { return !HoldsNan(value); };
    std::stable_sort(values.begin(),
                     std::stable_partition(values.begin(), values.end(), is_ordered), less_);
  }

  G sequences_;
  Less less_;
};

// Draws a permutation or a subset of the indices below `count`.
class IndexPicker {
 public:
  static IndexPicker Permutation(size_t count);
  static IndexPicker Subset(size_t count, const gen::SizeOptions& options);

  std::vector<size_t> Draw(Chooser& chooser, Tag tag) const;
  bool Invert(const std::vector<size_t>& picks, ChoiceList& out) const;

  bool keeps_order() const { return keeps_order_; }

 private:
  IndexPicker(size_t count, SizeRange size, bool keeps_order)
      : count_(count), size_(size), keeps_order_(keeps_order) {}

  size_t count_;
  SizeRange size_;
  bool keeps_order_;
};

template <class T>
class PickGenerator : public NodeGenerator<PickGenerator<T>, std::vector<T>> {
 public:
  PickGenerator(IndexPicker picker, std::vector<T>&& values)
      : picker_(picker), values_(std::move(values)) {}

  [[gnu::flatten]] CONFUTE_INTERNAL_UNCOVERED std::vector<T> DrawNode(Source& source,
                                                                      Tag tag) const {
    std::vector<T> picked;
    for (const size_t index : picker_.Draw(ChooserOf(source), tag)) {
      picked.push_back(values_[index]);
    }
    return picked;
  }

  bool Invert(const std::vector<T>& picked, ChoiceList& out) const {
    std::vector<size_t> picks;
    std::vector<bool> is_taken(values_.size());
    for (const T& value : picked) {
      size_t at = picker_.keeps_order() && !picks.empty() ? picks.back() : 0;
      while (at < values_.size() && (is_taken[at] || !IsSameValue<T>(value, values_[at]))) ++at;
      if (at == values_.size()) return RefuseValue(value, "is not among the values left", out);
      is_taken[picks.emplace_back(at)] = true;
    }
    return picker_.Invert(picks, out);
  }

 private:
  IndexPicker picker_;
  std::vector<T> values_;
};

}  // namespace internal

namespace gen {

// A std::vector in which no two elements, or their keys, are equal. Shrinks as Vectors does.
template <class G, class KeyOf = std::identity>
auto UniqueVectors(G element, const SizeOptions& options = {}, KeyOf key_of = {}) {
  static_assert(Generator<G>, "gen::UniqueVectors needs a generator of its elements.");
  return internal::UniqueGenerator<G, KeyOf>(
      std::move(element), internal::CheckSizes("UniqueVectors", options.min_size, options.max_size),
      std::move(key_of));
}

// The sequences of another generator, sorted, with any NaN last. Shrinks as they do.
template <class G, class Less = std::less<>>
auto Sorted(G sequences, Less less = {}) {
  static_assert(
      requires(ValueOf<G> values) { values.begin() + 1; },
      "gen::Sorted needs a generator of vectors or the like, such as gen::Vectors(g).");
  return internal::SortedGenerator<G, Less>(std::move(sequences), std::move(less));
}

// A std::vector of all the values, in any order. Shrinks towards the order given.
template <class Container>
auto Permutations(const Container& values) {
  auto listed = internal::ToStableVector(values);
  return internal::PickGenerator(internal::IndexPicker::Permutation(listed.size()),
                                 std::move(listed));
}
template <class T, size_t kCount>
auto Permutations(const T (&values)[kCount]) {
  return Permutations(std::to_array(values));
}

// A std::vector of some of the values, in the order given. Shrinks towards fewer and earlier ones.
template <class Container>
auto Subsets(const Container& values, const SizeOptions& options = {}) {
  auto listed = internal::ToStableVector(values);
  return internal::PickGenerator(internal::IndexPicker::Subset(listed.size(), options),
                                 std::move(listed));
}
template <class T, size_t kCount>
auto Subsets(const T (&values)[kCount], const SizeOptions& options = {}) {
  return Subsets(std::to_array(values), options);
}

}  // namespace gen
}  // namespace confute
