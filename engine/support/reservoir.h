// Keeps a random sample of bounded size, which each offered value is equally likely to be in.
#pragma once

#include <algorithm>
#include <cstddef>

#include "engine/support/random.h"

namespace confute::internal {

// It allocates nothing. It has no initializers, so that a large one can lie untouched in a mapping;
// elsewhere, call Clear first.
template <class T, size_t kCapacity>
class Reservoir {
 public:
  void Clear() { size_ = offered_ = 0; }

  void Offer(const T& value, Random& random) {
    ++offered_;
    const size_t slot = size_ < kCapacity ? size_++ : random.Below(std::max(offered_, kCapacity));
    if (slot < kCapacity) values_[slot] = value;
  }
  // Adds a value even if the sample is full, in place of a random one.
  void Force(const T& value, Random& random) {
    values_[size_ < kCapacity ? size_++ : random.Below(kCapacity)] = value;
  }
  // Removes the newest value. It is the newest only if the sample has never been full.
  T Pop() { return values_[--size_]; }

  bool empty() const { return size_ == 0; }
  bool is_full() const { return size_ == kCapacity; }
  size_t size() const { return size_; }
  const T& operator[](size_t index) const { return values_[index]; }
  const T* begin() const { return values_; }
  const T* end() const { return values_ + size_; }

 private:
  size_t size_;
  size_t offered_;
  T values_[kCapacity];
};

}  // namespace confute::internal
