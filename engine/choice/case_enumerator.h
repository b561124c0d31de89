// Visits every case of a property once, without knowing beforehand what it will draw.
//
// A case is a few turns away from the simplest one: "the choice at this position takes that place
// in its listing". Running it shows which cases follow: its last turn moved on by one, and one new
// turn at each later choice. They wait in a queue, lightest first.
//
// A case's weight is its length, as in Size, except that a number with more than 256 values also
// weighs the bits of its place. Otherwise the last `int` of a case would be the only one to move.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/choice/supplier.h"

namespace confute::internal {

// Holds no pointers, so it can be shared with workers and outlive each of them.
class CaseEnumerator {
 public:
  // Why an odometer that has run out may have missed cases.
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
  // So many more cases are already known.
  uint32_t waiting() const { return queued_ + successors_; }
  Gap gap() const { return unread_deviations_ > 0 ? Gap::kUnstable : gap_; }

 private:
  friend class EnumeratingSupplier;

  static constexpr uint32_t kCapacity = uint32_t{1} << 21;
  static constexpr uint32_t kNoDeviation = UINT32_MAX;

  struct Deviation {
    uint64_t index;
    uint32_t position;
    uint32_t previous;  // The turn before this one; or, once it is unused, the next unused one.
    uint32_t default_index;  // For an alternative: the one that is taken with no turn.
    uint32_t references;
  };

  struct QueuedCase {
    int64_t order;  // Among equal weights.
    uint32_t weight;
    uint32_t last_deviation;
  };

  // Notes a case that follows the present one, and is about `growth` heavier.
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
  QueuedCase queue_[kCapacity];  // A heap, and after it the present case's offers.
};

// Supplies the odometer's present case.
class EnumeratingSupplier final : public Supplier {
 public:
  explicit EnumeratingSupplier(CaseEnumerator& enumerator);

  bool Choose(Node& node) override;
  size_t ChooseString(const Node& node, const Alphabet& alphabet, std::span<char> out) override;
  // Whatever a second try could draw, some other case draws at once.
  bool CanRetry() override { return false; }
  bool IsEnumerating() const override { return true; }
  void NoteUncheckedEnum() override { enumerator_.gap_ = CaseEnumerator::Gap::kUncheckedEnum; }
  void Enter(const Node& span) override;
  void Leave() override { --depth_; }

 private:
  using Deviation = CaseEnumerator::Deviation;

  // The turn at the next position, or null.
  const Deviation* TakeDeviation();
  uint64_t Pick(const Node& node, const Deviation* deviation, uint32_t growth);
  uint64_t PickUpTo(uint64_t last, uint32_t growth);
  void AddSuccessorFrom(const Node& node, Deviation deviation, uint64_t index, uint32_t growth);

  CaseEnumerator& enumerator_;
  std::vector<uint32_t> pending_;  // The last comes first.
  uint32_t position_ = 0;
  uint32_t depth_ = 0;
  bool awaits_fallback_ = false;
};

}  // namespace confute::internal
