// The ABA problem. A pop reads the top node and its successor; other calls take that node off and
// put it back; and the pop's compare-and-swap then succeeds with a successor that is out of date.
//
//   ./run example lock_free_stack --property=Pops --hunt

#include <confute/machine.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

// Nodes come from a fixed pool, and go back to it. The cure is a version in each list's head.
template <bool kCountsVersions>
class LockFreeStack {
 public:
  static constexpr uint32_t kCapacity = 32;

  void Push(int value) {
    const uint32_t reused = Unlink(free_);
    const uint32_t node = reused != kNone ? reused : ++allocated_;
    nodes_[node].value = value;
    Link(top_, node);
  }

  std::optional<int> Pop() {
    const uint32_t node = Unlink(top_);
    if (node == kNone) return std::nullopt;
    const int value = nodes_[node].value;
    Link(free_, node);
    return value;
  }

 private:
  static constexpr uint32_t kNone = 0;

  struct Node {
    int value = 0;
    std::atomic<uint32_t> next = kNone;
  };
  // A node's index, below a version.
  using Head = std::atomic<uint64_t>;

  static uint32_t NodeOf(uint64_t head) { return static_cast<uint32_t>(head); }
  static uint64_t Pointing(uint64_t head, uint32_t node) {
    return (kCountsVersions ? ((head >> 32) + 1) << 32 : 0) | node;
  }

  void Link(Head& list, uint32_t node) {
    uint64_t head = list.load();
    do {
      nodes_[node].next = NodeOf(head);
    } while (!list.compare_exchange_weak(head, Pointing(head, node)));
  }

  uint32_t Unlink(Head& list) {
    uint64_t head = list.load();
    while (NodeOf(head) != kNone) {
      const uint32_t next = nodes_[NodeOf(head)].next;
      if (list.compare_exchange_weak(head, Pointing(head, next))) break;
    }
    return NodeOf(head);
  }

  std::array<Node, kCapacity + 1> nodes_;
  std::atomic<uint32_t> allocated_ = 0;
  Head top_ = kNone;
  Head free_ = kNone;
};

using Items = std::vector<int>;

struct Pop {
  std::optional<int> Run(auto& stack) const { return stack.Pop(); }
  std::optional<int> Apply(Items& items) const {
    if (items.empty()) return std::nullopt;
    const int top = items.back();
    items.pop_back();
    return top;
  }
};

struct Push {
  int value;

  void Run(auto& stack) const { stack.Push(value); }
  void Apply(Items& items) const { items.push_back(value); }
};

// A program has at most 25 calls, so the pool never runs out.
using Stacks = confute::Machine<Items, Pop, Push>;

CONFUTE_PROPERTY(Pops, (const Stacks::Parallel& program)) {
  LockFreeStack</*kCountsVersions=*/false> stack;
  program.Run(stack);
}

CONFUTE_PROPERTY(PopsCorrected, (const Stacks::Parallel& program)) {
  LockFreeStack</*kCountsVersions=*/true> stack;
  program.Run(stack);
}
