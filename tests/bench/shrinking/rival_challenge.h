// The challenge's tests as plain functions, so that the other tools are given the same ones.
#pragma once

#include <cstdlib>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "tests/quality/challenge_subjects.h"

namespace confute::testing {

using Ints = std::vector<int>;
using Lists = std::vector<Ints>;
using Shorts = std::vector<int16_t>;

enum class Result { kPass, kFail, kDiscard };

inline Result PassIf(bool holds) { return holds ? Result::kPass : Result::kFail; }

inline Result Reverse(const Ints& items) { return PassIf(IsPalindrome(items)); }
inline Result Distinct(const Ints& items) { return PassIf(CountDistinct({items}) < 3); }
inline Result LargeUnion(const Lists& lists) { return PassIf(CountDistinct(lists) < 5); }
inline Result NestedLists(const Lists& lists) { return PassIf(TotalLength(lists) <= 10); }

inline Result LengthList(const Ints& items) {
  return PassIf(*std::max_element(items.begin(), items.end()) < 900);
}

inline bool HasSmallSum(const Shorts& items) { return WrappingSum(items) < 256; }

inline Result Bound5(const Shorts& a, const Shorts& b, const Shorts& c, const Shorts& d,
                     const Shorts& e) {
  Shorts sums;
  for (const Shorts* items : {&a, &b, &c, &d, &e}) {
    if (!HasSmallSum(*items)) return Result::kDiscard;
    sums.push_back(WrappingSum(*items));
  }
  return PassIf(WrappingSum(sums) < 5 * 256);
}

inline Result Calculator(const Expression& e) {
  return DividesByLiteralZero(e) ? Result::kDiscard : PassIf(Evaluate(e).has_value());
}

inline Result Coupling(const Ints& items) {
  return AreAllIndices(items) ? PassIf(!HasCouple(items)) : Result::kDiscard;
}

inline Result Deletion(const Ints& items, int index) {
  return index < std::ssize(items) ? PassIf(!SurvivesRemoval(items, index)) : Result::kDiscard;
}

inline Result DiffZero(int a, int b) { return PassIf(a < 10 || a != b); }
inline Result DiffSmall(int a, int b) { return PassIf(a < 10 || a == b || std::abs(a - b) > 4); }
inline Result DiffOne(int a, int b) { return PassIf(a < 10 || std::abs(a - b) != 1); }
inline Result BinHeap(const Heap& heap) { return PassIf(WalksInOrder(heap)); }

// Neither rival ends a recursion by itself.
inline constexpr int kMaxExpressionDepth = 5;

inline void Show(std::ostream& out, const auto& value) { out << value; }

template <class T>
void Show(std::ostream& out, const std::vector<T>& items) {
  out << '{';
  for (size_t i = 0; i < items.size(); ++i) Show(out << (i == 0 ? "" : ", "), items[i]);
  out << '}';
}

// As challenge.h writes the minima.
std::string ShowAll(const auto& first, const auto&... others) {
  std::ostringstream out;
  Show(out, first);
  (Show(out << "; ", others), ...);
  return out.str();
}

}  // namespace confute::testing
