// Checks a recorded history, whose types are erased behind a Specification.
#pragma once

#include <confute/internal/ordering.h>

#include <cstddef>
#include <cstdint>
#include <ostream>
#include <span>
#include <string>
#include <vector>

namespace confute {

enum class HistoryVerdict : uint8_t {
  kLegal,    // Some order of the calls fits the model.
  kIllegal,  // None does.
  kUnknown,  // The budget was spent first.
  kInvalid,  // No run could have left this history, or the options do not suit the model.
};

struct [[nodiscard]] HistoryResult {
  HistoryVerdict verdict = HistoryVerdict::kUnknown;
  // Indices into the history. If it is legal, an order that fits, which may leave out calls with no
  // response. If it is illegal, the longest legal order of the key at fault.
  std::vector<size_t> order;
  uint64_t steps = 0;
  std::string report;

  explicit operator bool() const { return verdict == HistoryVerdict::kLegal; }

  friend std::ostream& operator<<(std::ostream& stream, const HistoryResult& result) {
    return stream << result.report;
  }
};

namespace internal {

class RecordedSpecification : public Specification {
 public:
  // Forgets every state but the first, and selects these calls of the history. From now on, a
  // `call` is an index into `selected`, which must stay alive.
  virtual void Restart(std::span<const size_t> selected) = 0;

  virtual std::string InputText(size_t call) = 0;
  virtual std::string OutputText(size_t call) = 0;
  virtual std::string KeyText(size_t index_in_history) = 0;

 protected:
  ~RecordedSpecification() = default;
};

// `keys` numbers each call's key densely from 0, or is empty if the model has none.
HistoryResult CheckRecorded(std::span<const CallTimes> calls, std::span<const size_t> keys,
                            RecordedSpecification& specification, const OrderingOptions& options);

// Shows the calls near the end of `ordering`, the longest legal order of an illegal history. There
// is a column for each of a few threads, and a line for each start and end.
std::string FormatTimeline(std::span<const CallTimes> calls, RecordedSpecification& specification,
                           const Ordering& ordering);

}  // namespace internal
}  // namespace confute
