// Keeps random cases from repeating.
//
// A prefix of a case is identified by the hash of its choices. It is exhausted once every case that
// starts with it has run. A choice that would complete an exhausted prefix is drawn again at once,
// so no run is wasted on a repeat, and draws in the body need no special care.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "engine/choice/case.h"
#include "engine/choice/random_supplier.h"

namespace confute::internal {

// It must start as zero bytes, as in a Mapping. When it is full, it overwrites older entries.
class TriedCases {
 public:
  // Longer cases hardly ever repeat.
  static constexpr NodeId kMaxCaseNodes = 256;

  // Marks a case as tried. `view` may also be a prefix whose cases other choices give as well.
  void Add(CaseView view);
  bool IsExhausted(uint64_t hash) const;

 private:
  static constexpr size_t kSlots = size_t{1} << 18;
  static constexpr size_t kProbes = 4;

  void MarkExhausted(uint64_t hash);

  uint64_t slots_[kSlots];
};

// Gives the choices of a RandomSupplier, except those that could only lead to a tried case. Once
// all cases have been tried, they repeat.
class UntriedSupplier final : public Supplier {
 public:
  // The case must be recorded on `buffer`.
  UntriedSupplier(uint64_t seed, RandomStyle style, TriedCases& tried, const CaseBuffer& buffer);

  bool Choose(Node& node) override;
  size_t ChooseString(const Node& node, const Alphabet& alphabet, std::span<char> out) override;
  size_t ChooseSchedule(std::span<char> out) override { return source_.ChooseSchedule(out); }
  bool CanRetry() override { return source_.CanRetry(); }
  void NoteWastedChoice() override { tried_.Add(buffer_.view()); }
  void Enter(const Node& span) override { source_.Enter(span); }
  void Leave() override { source_.Leave(); }

 private:
  // Hashes the choices before `node`. Returns nothing if they are too many or exhausted, since
  // drawing again is then pointless.
  std::optional<uint64_t> HashOfPrefix(const Node& node);

  RandomSupplier source_;
  Random random_;
  TriedCases& tried_;
  const CaseBuffer& buffer_;
  // The hash of the prefix before each node, valid up to `last_`.
  std::array<uint64_t, TriedCases::kMaxCaseNodes> hashes_;
  NodeId last_ = 0;
};

}  // namespace confute::internal
