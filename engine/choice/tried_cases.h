// Keeps random cases from repeating.
//
// A choice is known by the hash of its value and of all choices before it. It is spent once every
// case that starts so has run. A spent value is drawn again, so no run is wasted on finding that
// out, and draws in the body need no special care.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "engine/choice/case.h"
#include "engine/choice/random_supplier.h"

namespace confute::internal {

// It starts as zero bytes, in a mapping. When it is full, it forgets.
class TriedCases {
 public:
  // Longer cases hardly ever repeat.
  static constexpr NodeId kMaxCaseNodes = 256;

  // Takes a whole case, or the start of cases that other choices give as well.
  void Add(CaseView view);
  bool IsExhausted(uint64_t hash) const;

 private:
  static constexpr size_t kSlots = size_t{1} << 18;
  static constexpr size_t kProbes = 4;

  void MarkExhausted(uint64_t hash);

  uint64_t slots_[kSlots];
};

// Gives the choices of a RandomSupplier, but for those that could only lead to a tried case. Once
// all cases have been tried, they repeat.
class UntriedSupplier final : public Supplier {
 public:
  // The case must be recorded on `tape`.
  UntriedSupplier(uint64_t seed, RandomStyle style, TriedCases& tried, const Tape& tape);

  bool Choose(Node& node) override;
  size_t ChooseString(const Node& node, const Alphabet& alphabet, std::span<char> out) override;
  bool CanRetry() override { return source_.CanRetry(); }
  void NoteWastedChoice() override { tried_.Add(tape_.view()); }
  void Enter(const Node& span) override { source_.Enter(span); }
  void Leave() override { source_.Leave(); }

 private:
  // Nothing if there is no point in drawing again.
  std::optional<uint64_t> HashOfPrefix(const Node& node);

  RandomSupplier source_;
  Random random_;
  TriedCases& tried_;
  const Tape& tape_;
  // Of the choices before each node, up to the last one that was asked for.
  std::array<uint64_t, TriedCases::kMaxCaseNodes> hashes_;
  NodeId last_ = 0;
};

}  // namespace confute::internal
