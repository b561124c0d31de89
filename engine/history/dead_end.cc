#include "engine/history/dead_end.h"

#include <algorithm>
#include <map>
#include <string>

#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxListedCalls = 10;
constexpr size_t kMaxLateCalls = 3;

}  // namespace

std::vector<size_t> StrandedCalls(std::span<const CallTimes> calls, const Ordering& ordering) {
  std::vector<bool> is_placed(calls.size());
  for (const size_t call : ordering.calls) is_placed[call] = true;
  std::map<uint64_t, size_t> first_of_thread;
  for (size_t call = 0; call < calls.size(); ++call) {
    if (is_placed[call] || calls[call].end == kNoResponse) continue;
    size_t& first = first_of_thread.try_emplace(calls[call].thread, call).first->second;
    if (calls[call].start < calls[first].start) first = call;
  }
  std::vector<size_t> stranded;
  stranded.reserve(first_of_thread.size());
  for (const auto& [thread, call] : first_of_thread) stranded.push_back(call);
  return stranded;
}

std::string ExplainNoOrder(std::span<const CallTimes> calls, Specification& specification,
                           const OrderingOptions& options, const Ordering& ordering) {
  const auto describe = [&](size_t call) {
    return Format("{}: {}", specification.ThreadText(calls[call].thread),
                  specification.CallText(call));
  };

  std::string text;
  const std::string state = specification.StateText(ordering.state);
  if (ordering.calls.empty()) {
    text = Format("No call can come first, in the state {}:\n", state);
  } else {
    const size_t shown = std::min(ordering.calls.size(), kMaxListedCalls);
    text = "The longest legal order:\n";
    if (shown < ordering.calls.size()) {
      text += Format("    ({})\n", Count(ordering.calls.size() - shown, "earlier call"));
    }
    for (const size_t call : std::span(ordering.calls).last(shown)) {
      text += Format("    {}\n", describe(call));
    }
    text += Format("It leaves the state {}, and no call can come next:\n", state);
  }

  const std::vector<size_t> stranded = StrandedCalls(calls, ordering);
  const auto ends_first =
      std::min_element(stranded.begin(), stranded.end(),
                       [&](size_t a, size_t b) { return calls[a].end < calls[b].end; });
  std::vector<size_t> late;
  for (const size_t call : stranded) {
    if (options.consistency == Consistency::kLinearizable &&
        calls[call].start > calls[*ends_first].end) {
      late.push_back(call);
    } else {
      text += Format("    {}: {}\n", describe(call), specification.WhyNot(ordering.state, call));
    }
  }
  if (late.empty()) return text;
  const std::string reason =
      Format("began after {} ended on {}", specification.CallText(*ends_first),
             specification.ThreadText(calls[*ends_first].thread));
  if (late.size() > kMaxLateCalls) {
    return text + Format("    the next calls of {} other threads {}\n", late.size(), reason);
  }
  for (const size_t call : late) text += Format("    {}: it {}\n", describe(call), reason);
  return text;
}

}  // namespace confute::internal
