// The three forms of a test case: a view, an owned copy, and the buffer in which a run records one.
#pragma once

#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/choice/node.h"
#include "engine/support/limits.h"

namespace confute::internal {

struct CaseView {
  std::span<const Node> nodes;
  std::string_view text;  // Each string choice, preceded by its alphabet.
  // Words that decide how threads interleave. It is no node, since no value is made from it. Any
  // text is valid, and words that mean nothing else are random seeds.
  std::string_view schedule = {};

  NodeId size() const { return static_cast<NodeId>(nodes.size()); }
  const Node& operator[](NodeId id) const { return nodes[id]; }
  // The first node after `id` and its descendants.
  NodeId After(NodeId id) const { return id + 1 + nodes[id].extent; }

  std::string_view TextOf(const Node& node) const {
    return {text.data() + node.text_offset(), node.text_size()};
  }
  Alphabet AlphabetOf(const Node& node) const {
    Alphabet alphabet;
    std::memcpy(&alphabet, text.data() + node.text_offset() - sizeof(Alphabet), sizeof(Alphabet));
    return alphabet;
  }
};

struct Case {
  std::vector<Node> nodes;
  std::string text;
  std::string schedule;

  Case() = default;
  explicit Case(CaseView view)
      : nodes(view.nodes.begin(), view.nodes.end()), text(view.text), schedule(view.schedule) {}

  // NOLINTNEXTLINE(google-explicit-constructor)
  operator CaseView() const { return {nodes, text, schedule}; }

  // Stores a string and points `node` at it.
  void StoreText(Node& node, const Alphabet& alphabet, std::string_view content);
};

// Hashes shape and values but not constraints, so that an edited case and its replay hash alike.
uint64_t Hash(CaseView view, NodeId begin, NodeId end);
uint64_t Hash(CaseView view);
inline uint64_t Hash(CaseView view, NodeId id) { return Hash(view, id, view.After(id)); }

// The input of an adopted harness, and the part of it that its provider has yet to read.
struct InputProgress {
  uint32_t size = 0;
  uint32_t unread_offset = 0;
  uint32_t unread_size = 0;

  std::string_view UnreadOf(std::string_view input) const {
    return unread_offset <= input.size() ? input.substr(unread_offset, unread_size) : "";
  }
};

// A buffer that fits the largest case. It holds no pointers, so it can be shared with a process
// that may crash at any moment.
struct CaseBuffer {
  uint32_t node_count = 0;
  uint32_t text_size = 0;
  uint32_t schedule_size = 0;
  InputProgress input;
  Node nodes[kMaxNodes + 1];  // The extra node receives draws past the limit.
  char text[kMaxTextBytes];
  char schedule[kMaxScheduleBytes];

  CaseView view() const {
    return {{nodes, node_count}, {text, text_size}, {schedule, schedule_size}};
  }
  void Assign(CaseView view);
  // Returns a copy in which the spans that a crash left open are closed.
  Case CopyWithSpansClosed() const;
};

// The choice that ends a list.
Node ListEnd();

}  // namespace confute::internal
