#include "engine/history/dead_end.h"

#include <algorithm>
#include <map>
#include <string>

#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxListedCalls = 10;
constexpr size_t kMaxLateCalls = 3;
constexpr size_t kMaxQuotedText = 240;

}  // namespace

DeadEnd FindDeadEnd(std::span<const CallTimes> calls, const Ordering& ordering) {
  std::vector<bool> is_placed(calls.size());
  for (const size_t call : ordering.calls) is_placed[call] = true;
  std::map<uint64_t, size_t> first_of_thread;
  for (size_t call = 0; call < calls.size(); ++call) {
    if (is_placed[call] || calls[call].end == kNoResponse) continue;
    size_t& first = first_of_thread.try_emplace(calls[call].thread, call).first->second;
    if (calls[call].start < calls[first].start) first = call;
  }
  DeadEnd dead_end;
  for (const auto& [thread, call] : first_of_thread) {
    if (dead_end.unplaced.empty() || calls[call].end < calls[dead_end.first_to_end].end)
      dead_end.first_to_end = call;
    dead_end.unplaced.push_back(call);
  }
  return dead_end;
}

std::string Elide(std::string text, size_t limit) {
  if (text.size() <= limit) return text;
  const auto start_of_character = [&](size_t at) {
    while (at > 0 && (text[at] & 0xC0) == 0x80) --at;
    return at;
  };
  const size_t from = start_of_character(limit / 2);
  return text.replace(from, start_of_character(text.size() - limit / 2 + 3) - from, "...");
}

std::string ExplainNoOrder(std::span<const CallTimes> calls, Specification& specification,
                           const OrderingOptions& options, const Ordering& ordering) {
  const auto describe = [&](size_t call) {
    return Format("{}: {}", specification.ThreadText(calls[call].thread),
                  Elide(specification.CallText(call), kMaxQuotedText));
  };

  std::string text;
  const std::string state = Elide(specification.StateText(ordering.state), kMaxQuotedText);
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

  const auto [unplaced, first_to_end] = FindDeadEnd(calls, ordering);
  std::vector<size_t> late;
  for (const size_t call : unplaced) {
    if (options.consistency == Consistency::kLinearizable &&
        calls[call].start > calls[first_to_end].end) {
      late.push_back(call);
    } else {
      text += Format("    {}: {}\n", describe(call),
                     Elide(specification.WhyNot(ordering.state, call), kMaxQuotedText));
    }
  }
  if (late.empty()) return text;
  const std::string reason = Format("began after {} ended on {}",
                                    Elide(specification.CallText(first_to_end), kMaxQuotedText),
                                    specification.ThreadText(calls[first_to_end].thread));
  if (late.size() > kMaxLateCalls) {
    return text + Format("    the next calls of {} other threads {}\n", late.size(), reason);
  }
  for (const size_t call : late) text += Format("    {}: it {}\n", describe(call), reason);
  return text;
}

}  // namespace confute::internal
