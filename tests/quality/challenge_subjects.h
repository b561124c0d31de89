// What the challenge's problems test, apart from any library that generates values for it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <ostream>
#include <set>
#include <vector>

namespace confute::testing {

inline bool IsPalindrome(const std::vector<int>& items) {
  return std::equal(items.begin(), items.end(), items.rbegin());
}

inline size_t CountDistinct(const std::vector<std::vector<int>>& lists) {
  std::set<int> seen;
  for (const auto& list : lists) seen.insert(list.begin(), list.end());
  return seen.size();
}

inline size_t TotalLength(const std::vector<std::vector<int>>& lists) {
  size_t total = 0;
  for (const auto& list : lists) total += list.size();
  return total;
}

inline int16_t WrappingSum(const std::vector<int16_t>& items) {
  int16_t sum = 0;
  for (const int16_t item : items) sum = static_cast<int16_t>(sum + item);
  return sum;
}

inline bool AreAllIndices(const std::vector<int>& items) {
  return std::all_of(items.begin(), items.end(),
                     [&](int item) { return item < std::ssize(items); });
}

inline bool HasCouple(const std::vector<int>& items) {
  for (int i = 0; i < std::ssize(items); ++i) {
    if (items[i] != i && items[items[i]] == i) return true;
  }
  return false;
}

inline bool SurvivesRemoval(std::vector<int> items, int index) {
  const int value = items[index];
  items.erase(std::find(items.begin(), items.end(), value));
  return std::find(items.begin(), items.end(), value) != items.end();
}

struct Expression {
  char operation = 0;  // Zero for a literal.
  int literal = 0;
  std::vector<Expression> operands;
};

inline std::ostream& operator<<(std::ostream& out, const Expression& e) {
  if (e.operation == 0) return out << e.literal;
  return out << "(" << e.operands[0] << " " << e.operation << " " << e.operands[1] << ")";
}

inline bool DividesByLiteralZero(const Expression& e) {
  if (e.operation == '/' && e.operands[1].operation == 0 && e.operands[1].literal == 0) return true;
  return std::any_of(e.operands.begin(), e.operands.end(), DividesByLiteralZero);
}

// Nothing, if it divides by zero.
inline std::optional<int64_t> Evaluate(const Expression& e) {
  if (e.operation == 0) return e.literal;
  const std::optional<int64_t> left = Evaluate(e.operands[0]);
  const std::optional<int64_t> right = Evaluate(e.operands[1]);
  if (!left || !right || (e.operation == '/' && *right == 0)) return std::nullopt;
  return e.operation == '+' ? *left + *right : *left / *right;
}

struct HeapNode;
struct Heap {
  std::shared_ptr<const HeapNode> root;
};
struct HeapNode {
  int key;
  Heap left;
  Heap right;
};

inline Heap MakeHeap(int key, Heap left, Heap right) {
  return {std::make_shared<const HeapNode>(HeapNode{key, std::move(left), std::move(right)})};
}

inline std::ostream& operator<<(std::ostream& out, const Heap& heap) {
  if (!heap.root) return out << "nil";
  return out << "(" << heap.root->key << ", " << heap.root->left << ", " << heap.root->right << ")";
}

inline void Walk(const Heap& heap, std::vector<int>& keys) {
  if (!heap.root) return;
  keys.push_back(heap.root->key);
  Walk(heap.root->right, keys);
  Walk(heap.root->left, keys);
}

inline Heap Merge(const Heap& a, const Heap& b) {
  if (!a.root || !b.root) return a.root ? a : b;
  const bool a_is_first = a.root->key <= b.root->key;
  const HeapNode& top = a_is_first ? *a.root : *b.root;
  return MakeHeap(top.key, Merge(top.right, a_is_first ? b : a), top.left);
}

inline bool WalksInOrder(const Heap& heap) {
  if (!heap.root) return true;
  std::vector<int> keys = {heap.root->key};
  Walk(Merge(heap.root->left, heap.root->right), keys);
  return std::is_sorted(keys.begin(), keys.end());
}

}  // namespace confute::testing
