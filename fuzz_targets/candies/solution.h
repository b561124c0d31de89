// What the solutions share: reading the tests, and scoring with two trees of prefix sums.
#pragma once

#include <cstdint>
#include <iostream>
#include <vector>

// `Row` is made from a size, and has Set(i, value) and Score(l, r).
template <class Row>
int Solve() {
  std::ios::sync_with_stdio(false);
  int tests = 0;
  std::cin >> tests;
  for (int test = 1; test <= tests; ++test) {
    int n = 0;
    int queries = 0;
    std::cin >> n >> queries;
    Row row(n);
    for (int i = 1, value = 0; i <= n && std::cin >> value; ++i) row.Set(i, value);

    int64_t total = 0;
    char kind = 0;
    for (int a = 0, b = 0; queries-- > 0 && std::cin >> kind >> a >> b;) {
      if (kind == 'U') row.Set(a, b);
      if (kind == 'Q') total += row.Score(a, b);
    }
    std::cout << "Case #" << test << ": " << total << '\n';
  }
  return 0;
}

template <class Sum>
class TreeRow {
 public:
  explicit TreeRow(int n) : values_(n + 1), plain_(n + 1), weighted_(n + 1) {}

  void Set(int i, int value) {
    Add(i, value - values_[i]);
    values_[i] = value;
  }

  void Add(int i, int change) {
    const int64_t signed_change = i % 2 == 1 ? change : -change;
    for (size_t at = i; at < plain_.size(); at += at & (0 - at)) {
      plain_[at] += signed_change;
      weighted_[at] += signed_change * i;
    }
  }

  Sum Score(int l, int r) const {
    const int64_t score = Between(weighted_, l, r) - (l - 1) * Between(plain_, l, r);
    return static_cast<Sum>(l % 2 == 1 ? score : -score);
  }

 private:
  static int64_t Between(const std::vector<int64_t>& tree, int l, int r) {
    int64_t sum = 0;
    for (int at = r; at > 0; at &= at - 1) sum += tree[at];
    for (int at = l - 1; at > 0; at &= at - 1) sum -= tree[at];
    return sum;
  }

  std::vector<int> values_;
  std::vector<int64_t> plain_;
  std::vector<int64_t> weighted_;
};
