// Checks a recorded history: first its times, and then each key's calls.
#include <confute/internal/history.h>

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <optional>
#include <utility>

#include "engine/support/format.h"

namespace confute::internal {
namespace {

std::optional<std::string> FindImpossibleTimes(std::span<const CallTimes> calls) {
  std::vector<size_t> by_start(calls.size());
  std::iota(by_start.begin(), by_start.end(), 0);
  std::stable_sort(by_start.begin(), by_start.end(),
                   [&](size_t a, size_t b) { return calls[a].start < calls[b].start; });
  std::map<uint64_t, size_t> last_of_thread;
  for (const size_t call : by_start) {
    const auto [thread, start, end] = calls[call];
    if (end < start) {
      return Format("call {} ends at {}, before its start at {}", call, end, start);
    }
    const auto last = last_of_thread.find(thread);
    if (last != last_of_thread.end() && start < calls[last->second].end) {
      return Format("thread {} starts call {} at {}, before its call {} ends at {}", thread, call,
                    start, last->second, calls[last->second].end);
    }
    if (end != kNoResponse) last_of_thread[thread] = call;
  }
  return std::nullopt;
}

class RecordedCheck {
 public:
  RecordedCheck(std::span<const CallTimes> calls, std::span<const size_t> keys,
                RecordedSpecification& specification, const OrderingOptions& options)
      : specification_(specification), options_(options), has_keys_(!keys.empty()) {
    for (size_t call = 0; call < calls.size(); ++call) {
      const size_t key = has_keys_ ? keys[call] : 0;
      if (parts_.size() <= key) parts_.resize(key + 1);
      parts_[key].indices.push_back(call);
      parts_[key].calls.push_back(calls[call]);
      parts_[key].budget += kFirstBudget;
    }
  }

  // The keys are searched in turn, with growing budgets, so that one which is slow to decide cannot
  // hide an obvious fault in another.
  HistoryResult Run() {
    std::optional<Part> undecided;
    while (!parts_.empty()) {
      Part part = std::move(parts_.front());
      parts_.pop_front();
      const Ordering ordering = Search(part, parts_.empty() ? UINT64_MAX : part.budget);
      if (ordering.outcome == Ordering::Outcome::kNone) return Illegal(part, ordering);
      if (ordering.outcome == Ordering::Outcome::kFound) {
        Keep(part, ordering);
      } else if (steps_ == options_.max_steps) {
        return Unknown(part, Format("max_steps = {}", options_.max_steps));
      } else if (ordering.steps == part.budget) {
        parts_.emplace_back(std::move(part)).budget *= kBudgetGrowth;
      } else {
        undecided = std::move(part);
      }
    }
    return undecided ? Unknown(*undecided, Format("max_bytes = {}", options_.max_bytes)) : Legal();
  }

 private:
  static constexpr uint64_t kFirstBudget = 64;  // Steps for each call.
  static constexpr uint64_t kBudgetGrowth = 4;

  // The calls of one key, which are checked as a history of their own.
  struct Part {
    std::vector<size_t> indices;  // In the whole history.
    std::vector<CallTimes> calls;
    uint64_t budget = 0;  // The steps that its next search may take.
  };

  struct Effect {
    uint64_t time;
    size_t call;
  };

  Ordering Search(const Part& part, uint64_t budget) {
    OrderingOptions options = options_;
    options.max_steps = std::min(budget, options_.max_steps - steps_);
    specification_.Restart(part.indices);
    Ordering ordering = FindOrder(part.calls, specification_, options);
    steps_ += ordering.steps;
    return ordering;
  }

  // Gives each call the earliest time at which it can take effect, so that Legal can merge the
  // keys' orders by time.
  void Keep(const Part& part, const Ordering& ordering) {
    uint64_t time = 0;
    for (const size_t call : ordering.calls) {
      time = std::max(time, part.calls[call].start);
      effects_.push_back({time, part.indices[call]});
    }
  }

  HistoryResult Legal() {
    std::stable_sort(effects_.begin(), effects_.end(),
                     [](const Effect& a, const Effect& b) { return a.time < b.time; });
    HistoryResult result =
        Result(HistoryVerdict::kLegal, Format("The history is {}.\n", ConsistencyName()));
    for (const Effect& effect : effects_) result.order.push_back(effect.call);
    return result;
  }

  HistoryResult Illegal(const Part& part, const Ordering& ordering) {
    HistoryResult result =
        Result(HistoryVerdict::kIllegal,
               Format("The history is not {}{}.\n{}{}", ConsistencyName(), AtKey(part),
                      FormatTimeline(part.calls, specification_, ordering),
                      ExplainNoOrder(part.calls, specification_, options_, ordering)));
    for (const size_t call : ordering.calls) result.order.push_back(part.indices[call]);
    return result;
  }

  HistoryResult Unknown(const Part& part, std::string_view limit) {
    return Result(HistoryVerdict::kUnknown,
                  Format("It is unknown whether the history is {}: the search reached {}{}.\n",
                         ConsistencyName(), limit, AtKey(part)));
  }

  HistoryResult Result(HistoryVerdict verdict, std::string report) const {
    return {.verdict = verdict, .order = {}, .steps = steps_, .report = std::move(report)};
  }

  std::string_view ConsistencyName() const {
    return options_.consistency == Consistency::kLinearizable ? "linearizable"
                                                              : "sequentially consistent";
  }

  std::string AtKey(const Part& part) const {
    return has_keys_ ? " at key " + specification_.KeyText(part.indices.front()) : "";
  }

  RecordedSpecification& specification_;
  const OrderingOptions& options_;
  bool has_keys_;
  std::deque<Part> parts_;  // Those that are still to be decided.
  std::vector<Effect> effects_;
  uint64_t steps_ = 0;
};

HistoryResult InvalidHistory(std::string_view reason) {
  return {.verdict = HistoryVerdict::kInvalid,
          .order = {},
          .report = Format("The history cannot be checked: {}.\n", reason)};
}

}  // namespace

HistoryResult CheckRecorded(std::span<const CallTimes> calls, std::span<const size_t> keys,
                            RecordedSpecification& specification, const OrderingOptions& options) {
  if (!keys.empty() && options.consistency == Consistency::kSequential) {
    return InvalidHistory(
        "sequential consistency of each key does not imply that of the whole, so use a model with "
        "no Key, whose State holds all keys");
  }
  if (const auto problem = FindImpossibleTimes(calls)) return InvalidHistory(*problem);
  return RecordedCheck(calls, keys, specification, options).Run();
}

}  // namespace confute::internal
