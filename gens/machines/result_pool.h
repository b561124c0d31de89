// Says which results a command may refer to, while a program is drawn.
//
// A result keeps the id that was drawn for it, and a reference records the id that it resolved to.
// So deleting a step changes only the references to that step's results.
#pragma once

#include <confute/internal/trace.h>
#include <confute/ref.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace confute::internal {

class ResultPool {
 public:
  explicit ResultPool(Source& source)
      : state_(StateOf(source)), outer_(std::exchange(state_.pools, this)) {}
  ResultPool(const ResultPool&) = delete;
  ResultPool& operator=(const ResultPool&) = delete;
  ~ResultPool() { state_.pools = outer_; }

  // A thread sees its own results and the prefix's. The main thread sees all.
  void SetThread(size_t thread) { thread_ = thread; }
  size_t thread() const { return thread_; }

  // Draws an id, and returns the first suitable one from there on, wrapping around.
  uint8_t Draw(Chooser& chooser, Tag tag, uint32_t type, RefUse use) {
    const Chooser::Mark mark = chooser.GetMark();
    const auto drawn = static_cast<uint8_t>(chooser.Unsigned(tag, 0, UINT8_MAX));
    std::optional<uint8_t> distance;
    if (use == RefUse::kNew) {
      for (int step = 0; step <= UINT8_MAX && !distance; ++step) {
        if (IsFree(static_cast<uint8_t>(drawn + step))) distance = step;
      }
      // Which id a result gets makes no difference to what the program does.
      if (drawn > 0 && IsFree(drawn - 1)) chooser.NoteRepeat();
    } else {
      for (const Result& result : results_) {
        const auto step = static_cast<uint8_t>(result.id - drawn);
        if (IsUsable(result, type, use)) distance = std::min(distance.value_or(step), step);
      }
    }
    if (!distance) {
      chooser.NoteRepeat();
      is_step_possible_ = false;
      return drawn;
    }
    const auto id = static_cast<uint8_t>(drawn + *distance);
    chooser.Amend(mark, id);
    pending_.push_back({id, type, use});
    return id;
  }

  // A step's draws are pending until CommitStep. It is impossible if one found no suitable id.
  void BeginStep() {
    pending_.clear();
    is_step_possible_ = true;
  }

  bool IsStepPossible() const { return is_step_possible_; }
  void CommitStep(bool makes_results) {
    for (const Use& use : pending_) {
      if (use.use == RefUse::kNew) {
        results_.push_back({use.id, use.type, thread_, 0, /*is_consumed=*/!makes_results});
        continue;
      }
      Result& result = *std::find_if(results_.begin(), results_.end(),
                                     [&](const Result& known) { return known.id == use.id; });
      result.users |= ThreadBit();
      result.is_consumed |= use.use == RefUse::kConsume;
    }
  }

 private:
  struct Result {
    uint8_t id;
    uint32_t type;
    size_t creator;
    uint32_t users = 0;  // A bit for each thread.
    bool is_consumed = false;
  };
  struct Use {
    uint8_t id;
    uint32_t type;
    RefUse use;
  };

  uint32_t ThreadBit() const { return thread_ == kMainThread ? 0 : uint32_t{1} << thread_; }
  bool IsPending(uint8_t id, RefUse use) const {
    return std::any_of(pending_.begin(), pending_.end(),
                       [&](const Use& known) { return known.id == id && known.use == use; });
  }

  bool IsFree(uint8_t id) const {
    return !IsPending(id, RefUse::kNew) &&
           std::none_of(results_.begin(), results_.end(),
                        [&](const Result& result) { return result.id == id; });
  }

  bool IsUsable(const Result& result, uint32_t type, RefUse use) const {
    if (result.type != type || result.is_consumed || IsPending(result.id, RefUse::kConsume))
      return false;
    if (use == RefUse::kConsume && IsPending(result.id, RefUse::kBorrow)) return false;
    if (thread_ == kMainThread) return true;
    return (result.creator == kMainThread || result.creator == thread_) &&
           (use == RefUse::kBorrow || (result.users & ~ThreadBit()) == 0);
  }

  CaseState& state_;
  ResultPool* outer_;
  size_t thread_ = kMainThread;
  std::vector<Result> results_;
  std::vector<Use> pending_;
  bool is_step_possible_ = true;
};

}  // namespace confute::internal
