// Searches for an order of overlapping calls that a sequential model accepts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace confute {

enum class Consistency : uint8_t {
  kLinearizable,  // A call that ended before another began comes before it.
  kSequential,    // Only each thread's own order is kept.
};

namespace internal {

inline constexpr uint64_t kNoResponse = UINT64_MAX;

// Times are on one clock, and equal ones overlap. A thread's calls are in the order of their
// starts, and then of their indices.
struct CallTimes {
  uint64_t thread = 0;
  uint64_t start = 0;
  uint64_t end = kNoResponse;
};

// The model starts in state 0. Giving equal states one id saves work, but is not required.
using StateId = uint32_t;

class Specification {
 public:
  // Appends each state that the call can lead to, which is none if it cannot come next.
  virtual void Step(StateId state, size_t call, std::vector<StateId>& next) = 0;

  // The memory that the states use, which counts towards `max_bytes`.
  virtual size_t StateBytes() const { return 0; }

  // These are used only to explain why no order fits.
  virtual std::string ThreadText(uint64_t thread) { return "thread " + std::to_string(thread); }
  virtual std::string CallText(size_t call) = 0;
  virtual std::string StateText(StateId state) = 0;
  virtual std::string WhyNot(StateId state, size_t call) = 0;

 protected:
  ~Specification() = default;
};

struct Ordering {
  enum class Outcome : uint8_t { kFound, kNone, kUnknown };

  Outcome outcome = Outcome::kUnknown;
  std::vector<size_t> calls;  // The order found, or else the longest legal one.
  StateId state = 0;          // After those calls.
  uint64_t steps = 0;
  // Set if `calls` is only a bound on the legal orders, in which calls with no response may repeat.
  bool repeats_open_calls = false;
};

struct OrderingOptions {
  Consistency consistency = Consistency::kLinearizable;
  uint64_t max_steps = 100'000'000;  // Calls of Step.
  size_t max_bytes = size_t{1} << 30;
};

// The order holds every call that has a response, and those of the others that it needs.
Ordering FindOrder(std::span<const CallTimes> calls, Specification& specification,
                   const OrderingOptions& options);

// Returns lines that give the longest legal order, the state after it, and why each thread's next
// call cannot follow.
std::string ExplainNoOrder(std::span<const CallTimes> calls, Specification& specification,
                           const OrderingOptions& options, const Ordering& ordering);

}  // namespace internal
}  // namespace confute
