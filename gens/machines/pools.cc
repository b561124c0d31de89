#include "gens/machines/pools.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace confute::internal {

Pools::Pools(Source& source) : state_(StateOf(source)), outer_(std::exchange(state_.pools, this)) {}

Pools::~Pools() { state_.pools = outer_; }

bool Pools::IsPending(uint8_t id, RefUse use) const {
  return std::any_of(pending_.begin(), pending_.end(),
                     [&](const Use& known) { return known.id == id && known.use == use; });
}

bool Pools::IsFree(uint8_t id) const {
  return !IsPending(id, RefUse::kNew) &&
         std::none_of(results_.begin(), results_.end(),
                      [&](const Result& result) { return result.id == id; });
}

bool Pools::IsUsable(const Result& result, uint32_t type, RefUse use) const {
  if (result.type != type || result.is_consumed || IsPending(result.id, RefUse::kConsume))
    return false;
  if (use == RefUse::kConsume && IsPending(result.id, RefUse::kBorrow)) return false;
  if (thread_ == kMainThread) return true;
  return (result.creator == kMainThread || result.creator == thread_) &&
         (use == RefUse::kBorrow || (result.users & ~ThreadBit()) == 0);
}

uint8_t Pools::Draw(Chooser& chooser, Tag tag, uint32_t type, RefUse use) {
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

void Pools::BeginStep() {
  pending_.clear();
  is_step_possible_ = true;
}

void Pools::CommitStep(bool makes_results) {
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

uint8_t DrawRef(Source& source, Tag tag, uint32_t type, RefUse use) {
  Pools* const pools = StateOf(source).pools;
  if (pools == nullptr)
    ReportMisuse("New, Ref and Consumed can be drawn only in a machine's command");
  return pools->Draw(ChooserOf(source), tag, type, use);
}

}  // namespace confute::internal
