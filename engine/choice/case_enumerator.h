// Visits every case of a property once, without knowing beforehand what it will draw.
//
// A case is stored as a list of deviations from the simplest one, each of which says "the choice at
// this position takes the value with this index". Running a case reveals its successors: its last
// deviation with the next index, and one new deviation at each later choice. They wait in a queue,
// lowest weight first.
//
// A case's weight is its length (see size.h), plus the bit width of the index of each number that
// has over 256 values. Without that term, only the last `int` of a case would ever change.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/choice/supplier.h"

namespace confute::internal {

// Holds no pointers, so it can be shared with workers and outlive each of them.
class CaseEnumerator {
 public:
  // Why a finished enumeration may have missed cases.
  enum class Gap : uint8_t {
    kNone,
    kTooLarge,  // The queue was full, or a case was nested too deep.
    kUnstable,  // The same choices did not lead to the same draws.
    kUncheckedEnum,
  };

  // Moves to the first case, and then each time to the next. Returns false if none is left.
  // Between two calls, the case must be drawn once from an EnumeratingSupplier.
  bool Advance();
  bool HasNext() const { return !has_started_ || queued_ + successors_ > 0; }
  // The number of cases that are known but not yet visited.
  uint32_t waiting() const { return queued_ + successors_; }
  Gap gap() const { return unread_deviations_ > 0 ? Gap::kUnstable : gap_; }

 private:
  friend class EnumeratingSupplier;

  static constexpr uint32_t kCapacity = uint32_t{1} << 21;
  static constexpr uint32_t kNoDeviation = UINT32_MAX;

  // Cases share their earlier deviations, which are reference-counted.
  struct Deviation {
    uint64_t index;
    uint32_t position;
    uint32_t previous;       // The deviation before this one. In a free slot, the next free slot.
    uint32_t default_index;  // The alternative that is taken when there is no deviation.
    uint32_t references;
  };

  struct QueuedCase {
    int64_t order;  // Breaks ties between equal weights.
    uint32_t weight;
    uint32_t last_deviation;
  };

  // Adds a successor of the current case, whose weight is about `growth` higher.
  void AddSuccessor(const Deviation& deviation, uint32_t growth);
  void QueueSuccessors();
  void Release(uint32_t deviation);

  bool has_started_ = false;
  Gap gap_ = Gap::kNone;
  QueuedCase current_ = {0, 0, kNoDeviation};
  uint32_t drawn_weight_ = 0;
  uint32_t unread_deviations_ = 0;
  int64_t total_successors_ = 0;
  uint32_t queued_ = 0;
  uint32_t successors_ = 0;
  uint32_t slots_used_ = 0;
  uint32_t free_slot_ = kNoDeviation;
  Deviation deviations_[kCapacity];
  QueuedCase queue_[kCapacity];  // A heap, followed by the current case's successors.
};

// Supplies the choices of the enumerator's current case.
class EnumeratingSupplier final : public Supplier {
 public:
  explicit EnumeratingSupplier(CaseEnumerator& enumerator);

  bool Choose(Node& node) override;
  size_t ChooseString(const Node& node, const Alphabet& alphabet, std::span<char> out) override;
  // A retry is needless, since another case draws each of its values at the first try.
  bool CanRetry() override { return false; }
  bool IsEnumerating() const override { return true; }
  void NoteUncheckedEnum() override { enumerator_.gap_ = CaseEnumerator::Gap::kUncheckedEnum; }
  void Enter(const Node& span) override;
  void Leave() override { --depth_; }

 private:
  using Deviation = CaseEnumerator::Deviation;

  // Moves to the next choice, and returns its deviation or null.
  const Deviation* TakeDeviation();
  uint64_t Pick(const Node& node, const Deviation* deviation, uint32_t growth);
  uint64_t PickUpTo(uint64_t last, uint32_t growth);
  void AddSuccessorFrom(const Node& node, Deviation deviation, uint64_t index, uint32_t growth);

  CaseEnumerator& enumerator_;
  std::vector<uint32_t> pending_;  // The deviations not yet reached, last first.
  uint32_t position_ = 0;
  uint32_t depth_ = 0;
  bool awaits_fallback_ = false;
};

}  // namespace confute::internal
