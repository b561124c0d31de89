// The interface through which a mutation reads its case and writes the new input.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "engine/codec/codec.h"
#include "engine/mutate/constants.h"
#include "engine/mutate/donors.h"
#include "engine/mutate/learner.h"
#include "engine/mutate/prominent_nodes.h"
#include "engine/support/random.h"

namespace confute::internal {

// What the mutator keeps between calls.
struct MutatorMemory {
  CaseCache cache;
  Donors donors;
  Constants constants;
  std::span<const std::unique_ptr<Learner>> learners;
  char text[kMaxInputBytes];  // For a string being changed.
  char schedule[kMaxScheduleBytes];
  char output[kMaxInputBytes];  // For the new input, until it is known to fit.

  // There must be one of this type.
  template <class T>
  T& learner() const {
    auto found = learners.begin();
    while (dynamic_cast<T*>(found->get()) == nullptr) ++found;
    return static_cast<T&>(**found);
  }
};

// Encodes the case from left to right. A mutation calls Cut or Set at each place that it changes,
// in increasing order of node, and the nodes in between are copied.
class Mutant {
 public:
  Mutant(CaseView view, Random& random, MutatorMemory& memory, Encoder& out, size_t max_growth,
         size_t max_size)
      : view_(view),
        random_(random),
        memory_(memory),
        max_growth_(max_growth),
        max_size_(max_size),
        out_(out) {
    out_.Start(memory.output);
  }

  CaseView view() const { return view_; }
  const Node& operator[](NodeId id) const { return view_[id]; }
  Random& random() { return random_; }
  // About how many more bytes the input may take.
  size_t max_growth() const { return max_growth_; }
  // The hard limit on the size of the input.
  size_t max_size() const { return max_size_; }
  Constants& constants() { return memory_.constants; }
  // The learner of the feature that a mutation belongs to.
  template <class T>
  T& learner() {
    return memory_.learner<T>();
  }
  std::span<char> text_buffer() { return memory_.text; }

  // A random node that `suits`, or kNoNode.
  template <class Predicate>
  NodeId Pick(Predicate suits) {
    return PickIn(view_, suits);
  }
  template <class Predicate>
  NodeId PickIn(CaseView view, Predicate suits) {
    const auto is_eligible = [&](NodeId id) { return suits(view[id]) && !view[id].Has(kUnstored); };
    const NodeId size = view.size();
    if (size == 0) return kNoNode;
    if (HasManyNodes(view) && random_.OneIn(2)) {
      NodeId picked = kNoNode;
      uint64_t count = 0;
      VisitProminentNodes(view, 0, size, [&](NodeId id) {
        if (is_eligible(id) && random_.OneIn(++count)) picked = id;
      });
      if (picked != kNoNode) return picked;
    }
    // Random tries give every node the same chance. The scan after them is biased, but finds a node
    // if there is one.
    NodeId id = 0;
    for (int guess = 0; guess < kGuesses; ++guess) {
      id = static_cast<NodeId>(random_.Below(size));
      if (is_eligible(id)) return id;
    }
    for (NodeId step = 1; step < size; ++step) {
      if (++id == size) id = 0;
      if (is_eligible(id)) return id;
    }
    return kNoNode;
  }

  std::optional<Part> FindDonor(NodeId id, uint64_t variant) {
    return FindDonor({view_, id}, variant);
  }
  std::optional<Part> FindDonor(Part like, uint64_t variant) {
    return memory_.donors.Find(memory_.cache, RoleOf(like.view, like.id), variant, random_);
  }

  // Copies the case up to `begin`, and leaves out the nodes from there to `end`.
  void Cut(NodeId begin, NodeId end) {
    out_.Write(view_, copied_, begin);
    copied_ = end;
  }
  Encoder& out() { return out_; }

  // These return true, so that a mutation can end with one.
  bool Set(NodeId id, uint64_t value) {
    Cut(id, id + 1);
    out_.WriteNumber(view_[id], value);
    return true;
  }
  bool WriteText(NodeId id, std::string_view text) {
    Cut(id, id + 1);
    out_.WriteString(view_[id], text);
    return true;
  }
  bool Replace(NodeId id, Part part) {
    Cut(id, view_.After(id));
    WriteCopy(part);
    return true;
  }

  bool SetSchedule(std::string_view schedule) {
    view_.schedule = {memory_.schedule, schedule.copy(memory_.schedule, kMaxScheduleBytes)};
    return true;
  }

  // Like WriteText, but returns false for a text that would take a sentence out of its language.
  bool SetText(NodeId id, std::string_view text) {
    return view_[id].IsSentence() ? SetSentence(id, text) : WriteText(id, text);
  }

  void WriteCopy(Part part) { out_.Write(part.view, part.id, part.view.After(part.id)); }

  // Writes the shape of `part`, with one in `odds` of its numbers drawn anew, and some of its
  // strings and lists emptied.
  void WriteVariation(Part part, uint64_t odds);

  // Writes the shape of `part` with values that are unlikely to come twice, as keys must be.
  void WriteDistinct(Part part);

  // Writes a list's flag or an alternative for which there is no example to copy, followed by some
  // arbitrary bytes. The later values will probably shift, but only this once, since the mutant's
  // run is then cached as an example.
  void WriteGuess(const Node& selector, uint64_t value);
  bool has_guessed() const { return has_guessed_; }

  std::string_view Finish() {
    Cut(view_.size(), view_.size());
    if (!view_.schedule.empty()) out_.WriteSchedule(view_.schedule);
    return out_.Finish();
  }

 private:
  static constexpr int kGuesses = 8;

  bool SetSentence(NodeId id, std::string_view text);

  CaseView view_;
  Random& random_;
  MutatorMemory& memory_;
  size_t max_growth_;
  size_t max_size_;
  Encoder& out_;
  NodeId copied_ = 0;
  bool has_guessed_ = false;
};

}  // namespace confute::internal
